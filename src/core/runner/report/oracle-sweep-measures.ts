// Sweep measures that need the oracle's verdicts.
import type { Definition } from '../../analysis/figure';
import { defineShare } from '../../analysis/figure';
import { type Measure, pooledMeasure, shareMeasure } from '../../analysis/measure';
import { sum } from '../../analysis/statistics';
import { DETECTOR_NAMES } from '../detectors/lookup';
import type { PolicySummary } from '../evaluation/truth/policies';
import { PAPER_ROWS, SHARE_NAMES } from '../evaluation/truth/scoreboard';
import { SCOPES, type Scope } from '../oracle/verdict';
import { agentOfRow, TRUTH_DEFINITIONS as DEFINED, scoredLabel } from './oracle-definitions';
import type { RunnerSummary } from './summary';

type PolicyCount = Exclude<keyof PolicySummary, 'policy'>;

const VERDICT_SHARES = {
  impassable: defineShare('Impassable stretches', 'Stretches that the oracle shows to be impassable ÷ all stretches.'),
  undecided: defineShare('Undecided stretches', 'Stretches that the oracle could not decide ÷ all stretches.'),
};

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

/** Definitions describe the corridor, so only those of the track scope are changed. */
function scoped(definition: Definition, scope: Scope): Definition {
  if (scope === 'corridor') return definition;
  return {
    ...definition,
    label: `${definition.label} (track)`,
    text: `${definition.text} The player may use the track's whole width.`,
  };
}

function scopeMeasures(scope: Scope): Measure[] {
  const verdicts = Object.entries(VERDICT_SHARES).map(([verdict, definition]) => {
    const path = `oracle.${scope}.${verdict}`;
    return pooledMeasure(`${path}Share`, scoped(definition, scope), 'share', [path, 'oracle.stretches']);
  });
  const scores = [...new Set([...PAPER_ROWS, ...DETECTOR_NAMES])].flatMap((scored) => {
    const [path, of] = [`scoreboard.${scope}.detectors.${scored}`, scoredLabel(scored)];
    const tone = agentOfRow(scored);
    const isHeadline = scope === 'corridor' && scored === tone;
    const shares = SHARE_NAMES.map((name) => {
      const headline = isHeadline && (name === 'precision' || name === 'recall') ? name : undefined;
      return shareMeasure(`${path}.${name}`, scoped(DEFINED[name], scope), `${path}.${name}`, { of, tone, headline });
    });
    const perKm = scoped(DEFINED.falseAlarmsPerKm, scope);
    const counts: [string, string] = [`${path}.falsePositives`, `${path}.km`];
    return [...shares, pooledMeasure(`${path}.falseAlarmsPerKm`, perKm, 'ratio', counts, { of, tone })];
  });
  return [...verdicts, ...scores];
}

const REMOVAL_MEASURES = Object.entries(REMOVAL_SHARES).map(
  ([name, [definition, count, total]]): Measure<RunnerSummary> => ({
    key: `scoreboard.removal.${name}`,
    definition,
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
