import type { ReactElement } from 'react';
import type { ScopeFindings } from '../../core/runner/evaluation/labels/findings';
import { coverageSentence, falsePositiveSentence, WEIGHTING } from '../../core/runner/report/pdf/label-sections';
import { Group } from '../components/facts';
import { ScoreTable } from './score-table';

export function LabelScores({ findings }: { findings: ScopeFindings }): ReactElement {
  return (
    <Group title="Detectors against the labels">
      <p>{`${coverageSentence(findings)} ${falsePositiveSentence(findings)}`}</p>
      <ScoreTable board={findings.scoreboard} />
      <p className="muted">{WEIGHTING}</p>
    </Group>
  );
}
