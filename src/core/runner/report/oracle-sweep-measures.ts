// Sweep measures that need the oracle's verdicts.
import type { Tone } from '../../analysis/chart-basics';
import type { Definition } from '../../analysis/figure';
import { defineShare } from '../../analysis/figure';
import { type Measure, pooledMeasure, shareMeasure } from '../../analysis/measure';
import { sum } from '../../analysis/statistics';
import type { PolicySummary } from '../evaluation/truth/policies';
import { PAPER_ROWS, SHARE_NAMES } from '../evaluation/truth/scoreboard';
import { SCOPES, type Scope } from '../oracle/verdict';
import { agentOfRow, TRUTH_DEFINITIONS as DEFINED, scoredLabel } from './oracle-definitions';
import { VERDICT_SHARES } from './playability';
import type { RunnerSummary } from './summary';

type PolicyCount = Exclude<keyof PolicySummary, 'policy'>;

const VERDICT_TONES: Record<string, Tone> = { passable: 'player', impassable: 'alert', undecided: 'muted' };

const REMOVAL_SHARES: Record<string, [Definition, count: PolicyCount, total: PolicyCount]> = {
  needlessShare: [
    defineShare('Needless removals', 'Objects removed from stretches whose corridor was passable ÷ objects removed.'),
    'removedNeedlessly',
    'objectsRemoved',
  ],
  openedShare: [
    defineShare('Blockages opened', 'Impassable corridors that removal made passable ÷ those that the player reached.'),
    'opened',
    'trueBlockages',
  ],
};

const SCOPE_TEXTS: Record<Scope, string> = {
  corridor: 'It is judged within the scanned corridor.',
  track: "The player may use the track's whole width.",
};

export function scoped(definition: Definition, scope: Scope): Definition {
  return { ...definition, label: `${definition.label} (${scope})`, text: `${definition.text} ${SCOPE_TEXTS[scope]}` };
}

/** The rates of one row of the scoreboard. */
export function scoreMeasures(row: string, scope: Scope): Measure[] {
  const [path, of] = [`scoreboard.${scope}.detectors.${row}`, scoredLabel(row)];
  const tone = agentOfRow(row);
  const isHeadline = scope === 'corridor' && row === tone;
  const shares = SHARE_NAMES.map((name) => {
    const headline = isHeadline && (name === 'precision' || name === 'recall') ? name : undefined;
    return shareMeasure(`${path}.${name}`, scoped(DEFINED[name], scope), `${path}.${name}`, { of, tone, headline });
  });
  const perKm = scoped(DEFINED.falseAlarmsPerKm, scope);
  const counts: [string, string] = [`${path}.falsePositives`, `${path}.km`];
  return [...shares, pooledMeasure(`${path}.falseAlarmsPerKm`, perKm, 'ratio', counts, { of, tone })];
}

function scopeMeasures(scope: Scope): Measure[] {
  const verdicts = Object.entries(VERDICT_SHARES).map(([verdict, definition]) => {
    const path = `oracle.${scope}.${verdict}`;
    return pooledMeasure(`${path}Share`, scoped(definition, scope), 'share', [path, 'oracle.stretches'], {
      tone: VERDICT_TONES[verdict],
    });
  });
  return [...verdicts, ...PAPER_ROWS.flatMap((row) => scoreMeasures(row, scope))];
}

const REMOVAL_MEASURES = Object.entries(REMOVAL_SHARES).map(
  ([name, [definition, count, total]]): Measure<RunnerSummary> => ({
    key: `scoreboard.removal.${name}`,
    definition: scoped(definition, 'corridor'),
    kind: 'share',
    observe({ scoreboard, oracle }) {
      const sumOf = (key: PolicyCount): number => sum(scoreboard?.removal.map((policy) => policy[key]) ?? []);
      return oracle && scoreboard ? { count: sumOf(count), total: sumOf(total) } : null;
    },
  }),
);

export const TRUTH_MEASURES: readonly Measure<RunnerSummary>[] = [
  ...SCOPES.flatMap(scopeMeasures),
  ...REMOVAL_MEASURES,
];
