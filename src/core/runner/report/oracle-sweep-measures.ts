// Sweep measures that need the oracle's verdicts.
import type { Tone } from '../../analysis/chart-basics';
import type { Definition } from '../../analysis/figure';
import { defineShare } from '../../analysis/figure';
import { type Measure, pooledMeasure, shareMeasure } from '../../analysis/measure';
import { sum } from '../../analysis/statistics';
import { DETECTOR_NAMES } from '../detectors/lookup';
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

function scopeMeasures(scope: Scope): Measure[] {
  const verdicts = Object.entries(VERDICT_SHARES).map(([verdict, definition]) => {
    const path = `oracle.${scope}.${verdict}`;
    return pooledMeasure(`${path}Share`, scoped(definition, scope), 'share', [path, 'oracle.stretches'], {
      tone: VERDICT_TONES[verdict],
    });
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
