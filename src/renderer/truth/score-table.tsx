// The scoreboard's two tables, against any source of truth.

import type { ReactElement } from 'react';
import { formatNumber, formatSpan, formatValue } from '../../core/analysis/format';
import type { Rate } from '../../core/analysis/statistics';
import { detectorNamed } from '../../core/runner/detectors/list';
import type { ScopeFindings } from '../../core/runner/evaluation/labels/findings';
import type { ScorersSummary } from '../../core/runner/evaluation/truth/answers/scoring';
import { isPaperRow, type Outcome, type Scoreboard, SHARE_NAMES } from '../../core/runner/evaluation/truth/scoreboard';
import {
  agentOfRow,
  OUTCOME_TEXTS,
  scoredLabel,
  TRUTH_DEFINITIONS,
  unionCaveats,
} from '../../core/runner/report/oracle-definitions';
import { coverageSentence, falsePositiveSentence, WEIGHTING } from '../../core/runner/report/pdf/label-sections';
import { detectorHelp, scorerOrigin } from '../../core/runner/report/scorer-views';
import { Definition } from '../components/definition';
import { Group } from '../components/facts';
import { Swatch } from '../components/notice';
import { type Column, Table } from '../components/table';
import { usePalette } from '../stores/theme';
import './truth.css';

interface ScoreTableProps {
  board: Scoreboard;
  /** Gives the added detectors their help text. */
  scorers?: ScorersSummary | null;
}

function ScoredName({ name, scorers }: { name: string } & Pick<ScoreTableProps, 'scorers'>): ReactElement {
  const palette = usePalette();
  const added = scorers?.detectors[name];
  const definition = added ? `${detectorHelp(added)} ${scorerOrigin(added)}.` : detectorNamed(name)?.definition;
  return (
    <span data-union={(isPaperRow(name) && !definition) || undefined}>
      <Swatch color={palette[isPaperRow(name) ? (agentOfRow(name) ?? 'ink') : 'secondary']} />
      {definition ? <Definition text={definition}>{name}</Definition> : scoredLabel(name)}
    </span>
  );
}

function RateCell({ rate: { value, interval } }: { rate: Rate }): ReactElement {
  return (
    <span className="rate numeric">
      <span className={value === null ? 'muted' : undefined}>{formatValue(value, '%', 1)}</span>
      {interval && <span className="rate-interval muted">{formatSpan(interval, '%', 0)}</span>}
    </span>
  );
}

export function ScoreTable({ board, scorers }: ScoreTableProps): ReactElement {
  const rows = Object.keys(board);
  const names: Column<string> = {
    title: 'Detector',
    width: 140,
    definition:
      'An agent’s row is the union of its detectors, including the ground agent’s navmesh. “Any detector” is the union of the paper’s five.',
    cell: (name) => <ScoredName name={name} scorers={scorers} />,
  };
  const rates = SHARE_NAMES.map(
    (share): Column<string> => ({
      title: TRUTH_DEFINITIONS[share].label,
      definition: `${TRUTH_DEFINITIONS[share].text} It is followed by its 95% interval.`,
      cell: (name) => <RateCell rate={board[name][share]} />,
    }),
  );
  const perKm: Column<string> = {
    title: TRUTH_DEFINITIONS.falseAlarmsPerKm.label,
    definition: TRUTH_DEFINITIONS.falseAlarmsPerKm.text,
    numeric: true,
    cell: (name) => formatNumber(board[name].falseAlarmsPerKm, 2),
  };
  const counts = (Object.keys(OUTCOME_TEXTS) as Outcome[]).map((outcome): Column<string> => {
    const [title, definition] = OUTCOME_TEXTS[outcome];
    return { title, definition, numeric: true, cell: (name) => formatNumber(board[name][outcome]) };
  });
  return (
    <div className="score-tables stack">
      <Table label="Rates" columns={[names, ...rates, perKm]} rows={rows} keyOf={(name) => name} />
      <Table label="Confusion counts" columns={[names, ...counts]} rows={rows} keyOf={(name) => name} />
      {unionCaveats(rows).map((text) => (
        <p key={text} className="muted">
          {text}
        </p>
      ))}
    </div>
  );
}

export function LabelScores({ findings }: { findings: ScopeFindings }): ReactElement {
  return (
    <Group title="Detectors against the labels">
      <p>{`${coverageSentence(findings)} ${falsePositiveSentence(findings)}`}</p>
      <ScoreTable board={findings.scoreboard} />
      <p className="muted">{WEIGHTING}</p>
    </Group>
  );
}
