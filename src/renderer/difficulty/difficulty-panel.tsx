import { Play } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import type { ProfileChart } from '../../core/analysis/profile-chart';
import { DIFFICULTY_CAVEAT } from '../../core/runner/difficulty/result';
import { curveKey } from '../../core/runner/report/difficulty-curve';
import { Button } from '../components/button';
import { Panel } from '../components/panel';
import { Curve } from './curve';
import { DifficultyDialog, type DifficultySource } from './difficulty-dialog';

interface DifficultyPanelProps {
  chart: ProfileChart;
  /** Null before a session has started. */
  source: DifficultySource | null;
  revision?: number;
  area?: string;
  tools?: ReactNode;
}

/** The curve, which opens the stretch that is clicked. */
export function DifficultyPanel({ chart, source, revision = 0, area, tools }: DifficultyPanelProps): ReactElement {
  const [opened, setOpened] = useState<{ z: number | null } | null>(null);
  const canOpen = source !== null && chart.steps.length + chart.bands.length > 0;
  const watch = (
    <Button variant="quiet" icon={Play} disabled={!canOpen || !chart.callout} onClick={() => setOpened({ z: null })}>
      Tightest moment
    </Button>
  );
  return (
    <Panel
      title="Difficulty"
      area={area}
      definition={`${curveKey()} Click a stretch to watch its route, and to see how people did there.`}
      tools={
        <>
          {watch}
          {tools}
        </>
      }
    >
      <Curve chart={chart} onPick={canOpen ? (z) => setOpened({ z }) : undefined} />
      <p className="difficulty-caveat muted">{DIFFICULTY_CAVEAT}</p>
      {opened && source && (
        <DifficultyDialog {...opened} domain={chart.domain} {...{ source, revision }} onClose={() => setOpened(null)} />
      )}
    </Panel>
  );
}
