import { type ReactElement, useCallback, useState } from 'react';
import { formatNumber, formatSpan } from '../../core/analysis/format';
import type { MissedStretch, OracleSummary, PrefabBlame } from '../../core/runner/evaluation/truth/oracle-summary';
import type { PolicySummary } from '../../core/runner/evaluation/truth/policies';
import type { Scope, VerdictOrPending } from '../../core/runner/oracle/verdict';
import { POLICY_TEXTS, TRUTH_DEFINITIONS } from '../../core/runner/report/oracle-definitions';
import {
  countStretches,
  lengthsSentence,
  noneMissedSentence,
  unscoredSentence,
} from '../../core/runner/report/pdf/oracle-sections';
import { missingAnswerCaveats } from '../../core/runner/report/scorer-views';
import { Dialog } from '../components/dialog';
import { Group } from '../components/facts';
import { Notice } from '../components/notice';
import { type Column, Pager, Table } from '../components/table';
import { type ResultsSource, useLatest } from '../dashboards/source';
import { ScopeSwitch } from './scope-switch';
import { ScoreExtras } from './score-extras';
import { LabelScores, ScoreTable } from './score-table';
import { StretchDetails } from './stretch-details';
import { VerdictBadge } from './verdict';

const MISSED_PER_PAGE = 10;

function countColumn<Key extends string>(key: Key, title: string, definition: string): Column<Record<Key, number>> {
  return { title, definition, numeric: true, cell: (row) => formatNumber(row[key]) };
}

const PREFAB_COLUMNS: Column<PrefabBlame>[] = [
  { title: 'Prefab', definition: TRUTH_DEFINITIONS.blame.text, cell: ({ prefab }) => prefab },
  countColumn('stretches', 'In stretches', 'Stretches that contain it.'),
  countColumn('trueBlockages', 'True blockages', 'Impassable stretches in which the player could touch it.'),
  countColumn('falseAlarms', 'False alarms', 'Passable stretches in which a record names it.'),
];

const POLICY_COLUMNS: Column<PolicySummary>[] = [
  { title: 'Policy', definition: TRUTH_DEFINITIONS.policies.text, width: 86, cell: ({ policy }) => policy },
  ...(Object.keys(POLICY_TEXTS) as (keyof typeof POLICY_TEXTS)[]).map((key) => {
    const [title, definition] = POLICY_TEXTS[key];
    return { ...countColumn(key, title, definition), width: 30 + 5 * title.length };
  }),
];

const MISSED_COLUMNS: Column<MissedStretch>[] = [
  { title: 'Stretch', definition: 'Click one for its plan view.', width: 140, cell: ({ id }) => id },
  {
    title: 'At',
    definition: 'Where it starts and ends.',
    width: 180,
    cell: ({ zStart, zEnd }) => formatSpan([zStart, zEnd], 'm', 1),
  },
  {
    title: 'In the way',
    definition: 'The objects that the player could touch.',
    cell: ({ prefabs }) => prefabs.join(', '),
  },
];

function Missed({
  missed,
  scope,
  source,
}: {
  missed: MissedStretch[];
  scope: Scope;
  source: ResultsSource;
}): ReactElement {
  const [offset, setOffset] = useState(0);
  const [selected, setSelected] = useState<string>();
  const readStretch = useCallback(() => (selected ? source.stretch(selected) : null), [source, selected]);
  const view = useLatest(readStretch, 0);
  return (
    <>
      <Table
        label="Missed stretches"
        columns={MISSED_COLUMNS}
        rows={missed.slice(offset, offset + MISSED_PER_PAGE)}
        keyOf={({ id }) => id}
        selectedKey={selected}
        onOpen={({ id }) => setSelected(id)}
      />
      {missed.length > MISSED_PER_PAGE && (
        <Pager offset={offset} pageSize={MISSED_PER_PAGE} total={missed.length} onMove={setOffset} />
      )}
      {view && view.id === selected && <StretchDetails view={view} scope={scope} />}
    </>
  );
}

interface ScoreboardDialogProps {
  oracle: OracleSummary;
  revision: number;
  source: ResultsSource;
  onClose(): void;
}

export function ScoreboardDialog({ oracle, revision, source, onClose }: ScoreboardDialogProps): ReactElement {
  const [scope, setScope] = useState<Scope>('corridor');
  const view = useLatest(source.scoreboard, revision);
  const [scores, labels] = [view?.scores, view?.labels?.[scope]];
  const verdicts = (Object.entries(oracle[scope]) as [VerdictOrPending, number][]).filter(
    ([verdict, count]) => count > 0 || verdict !== 'pending',
  );
  return (
    <Dialog title="Scoreboard" size="large" onClose={onClose} tools={<ScopeSwitch value={scope} onChange={setScope} />}>
      {scores && (
        <div className="scoreboard stack">
          <Group title={`The oracle’s verdicts on ${countStretches(oracle.stretches)}`}>
            <ul className="verdict-counts row">
              {verdicts.map(([verdict, count]) => (
                <li key={verdict} className="row">
                  <strong className="numeric">{formatNumber(count)}</strong> <VerdictBadge verdict={verdict} />
                </li>
              ))}
            </ul>
            <p className="muted">
              {lengthsSentence(scores)} {unscoredSentence(oracle[scope].impassable, scores[scope].detectors)}
            </p>
          </Group>
          <Group title="Detectors against the oracle">
            <ScoreTable board={scores[scope].detectors} scorers={view?.scorers} />
            {missingAnswerCaveats(view?.scorers).map((text) => (
              <Notice key={text} tone="warning">
                {text}
              </Notice>
            ))}
          </Group>
          {view && <ScoreExtras {...view.extras[scope]} />}
          {labels && <LabelScores findings={labels} />}
          <Group title="Stretches that every detector missed">
            {scores[scope].missed.length === 0 ? (
              <p className="muted">{noneMissedSentence([scores[scope].detectors])}</p>
            ) : (
              <Missed key={scope} missed={scores[scope].missed} scope={scope} source={source} />
            )}
          </Group>
          <Group title="What removal achieved, in the corridor">
            <Table
              label="Removal policies"
              columns={POLICY_COLUMNS}
              rows={scores.removal}
              keyOf={({ policy }) => policy}
            />
          </Group>
          <Group title="Prefabs to blame">
            {scores[scope].prefabs.length === 0 ? (
              <p className="muted">None: no true blockage or false alarm was found.</p>
            ) : (
              <Table
                label="Prefabs to blame"
                columns={PREFAB_COLUMNS}
                rows={scores[scope].prefabs}
                keyOf={({ prefab }) => prefab}
              />
            )}
          </Group>
        </div>
      )}
    </Dialog>
  );
}
