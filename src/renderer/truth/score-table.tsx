// The scoreboard's two tables, against any source of truth.
import type { ReactElement } from 'react';
import { formatNumber, formatSpan, formatValue } from '../../core/analysis/format';
import type { Rate } from '../../core/analysis/statistics';
import {
  type Outcome,
  SCORED,
  type Scoreboard,
  type Scored,
  SHARE_NAMES,
} from '../../core/runner/evaluation/truth/scoreboard';
import { OUTCOME_TEXTS, scoredLabel, TRUTH_DEFINITIONS } from '../../core/runner/report/oracle-definitions';
import { Swatch } from '../components/notice';
import { type Column, Table } from '../components/table';
import { usePalette } from '../stores/theme';
import './truth.css';

function ScoredName({ name }: { name: Scored }): ReactElement {
  const palette = usePalette();
  const color = name === 'any' ? palette.ink : name.startsWith('aerial') ? palette.aerial : palette.ground;
  return (
    <>
      <Swatch color={color} />
      {scoredLabel(name)}
    </>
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

const NAME: Column<Scored> = {
  title: 'Detector',
  width: 140,
  definition:
    'An agent’s row joins its own detectors, the ground agent’s navmesh included. The last row joins all five.',
  cell: (name) => <ScoredName name={name} />,
};

export function ScoreTable({ board }: { board: Scoreboard }): ReactElement {
  const rates = SHARE_NAMES.map(
    (share): Column<Scored> => ({
      title: TRUTH_DEFINITIONS[share].label,
      definition: `${TRUTH_DEFINITIONS[share].text} Its 95% interval stands beside it.`,
      cell: (name) => <RateCell rate={board[name][share]} />,
    }),
  );
  const perKm: Column<Scored> = {
    title: TRUTH_DEFINITIONS.falseAlarmsPerKm.label,
    definition: TRUTH_DEFINITIONS.falseAlarmsPerKm.text,
    numeric: true,
    cell: (name) => formatNumber(board[name].falseAlarmsPerKm, 2),
  };
  const counts = (Object.keys(OUTCOME_TEXTS) as Outcome[]).map((outcome): Column<Scored> => {
    const [title, definition] = OUTCOME_TEXTS[outcome];
    return { title, definition, numeric: true, cell: (name) => formatNumber(board[name][outcome]) };
  });
  return (
    <div className="score-tables stack">
      <Table label="Rates" columns={[NAME, ...rates, perKm]} rows={SCORED} keyOf={(name) => name} />
      <Table label="Confusion counts" columns={[NAME, ...counts]} rows={SCORED} keyOf={(name) => name} />
    </div>
  );
}
