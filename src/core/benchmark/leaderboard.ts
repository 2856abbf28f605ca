// Turns a run of the benchmark into scores. `benchmark --json` prints the result.
import { type PairedRates, pairedRates } from '../analysis/paired-rates';
import { divide, type Estimate, nearestRank, type Rate, wilsonRate } from '../analysis/statistics';
import { groupBy } from '../group-by';
import { roundToMilli } from '../math/portable';
import type { ParamValues } from '../runner/model/plug-in-info';
import { byScope, type Scope, VERDICTS, type Verdict } from '../runner/oracle/verdict';
import type { BenchmarkRun, JudgedStretch } from './run';
import { SUITE_NAME } from './suite';

/** With the keys of a session's scoreboard. Undecided stretches are in none of the rates. */
export interface Accuracy {
  truePositives: number;
  falsePositives: number;
  falseNegatives: number;
  trueNegatives: number;
  undecided: number;
  undecidedFlagged: number;
  precision: Rate;
  recall: Rate;
  f1: Estimate;
  /** The rates if the detector were wrong about every undecided stretch. */
  worstCase: Record<'precision' | 'recall', number | null>;
}

export interface DetectorResult extends Record<Scope, Accuracy> {
  /** Null for a built-in detector. */
  file: string | null;
  sha256: string | null;
  params: ParamValues;
  microsPerKm: number;
  raysPerKm: number;
  boxesPerKm: number;
  /** The time that 99% of stretches stay within, both scopes together. Null for the paper's, which scan segments. */
  p99Micros: number | null;
  families: Record<string, Record<Scope, Accuracy>>;
}

export interface Counts extends Record<Scope, Record<Verdict, number>> {
  stretches: number;
}

export interface Leaderboard extends Counts {
  suite: string;
  km: number;
  families: Record<string, Counts>;
  detectors: Record<string, DetectorResult>;
  /** Each entrant `b`, less each detector `a` that is listed before it. */
  differences: ({ a: string; b: string } & Record<Scope, PairedRates>)[];
}

function countsOf(stretches: readonly JudgedStretch[]): Counts {
  const count = (scope: Scope, verdict: Verdict): number =>
    stretches.filter(({ verdicts }) => verdicts[scope] === verdict).length;
  return {
    stretches: stretches.length,
    ...byScope((scope) => Object.fromEntries(VERDICTS.map((one) => [one, count(scope, one)])) as Counts[Scope]),
  };
}

/** F1 is 2J ÷ (1 + J), where J = TP ÷ (TP + FP + FN) is a plain share. So J's interval maps on to F1's. */
export function f1Of(truePositives: number, errors: number): Estimate {
  const { value, interval, method } = wilsonRate(truePositives, truePositives + errors);
  const toF1 = (share: number): number => (2 * share) / (1 + share);
  return {
    value: value === null ? null : toF1(value),
    interval: interval && [toF1(interval[0]), toF1(interval[1])],
    method,
  };
}

function accuracyOf(name: string, stretches: readonly JudgedStretch[]): Record<Scope, Accuracy> {
  return byScope((scope) => {
    const count = (verdict: Verdict, isFlagged: boolean): number =>
      stretches.filter(({ verdicts, flags }) => verdicts[scope] === verdict && flags[name][scope] === isFlagged).length;
    const [truePositives, falseNegatives] = [count('impassable', true), count('impassable', false)];
    const falsePositives = count('passable', true);
    const [undecidedFlagged, undecidedPassed] = [count('undecided', true), count('undecided', false)];
    return {
      truePositives,
      falsePositives,
      falseNegatives,
      trueNegatives: count('passable', false),
      undecided: undecidedFlagged + undecidedPassed,
      undecidedFlagged,
      precision: wilsonRate(truePositives, truePositives + falsePositives),
      recall: wilsonRate(truePositives, truePositives + falseNegatives),
      f1: f1Of(truePositives, falsePositives + falseNegatives),
      worstCase: {
        precision: divide(truePositives, truePositives + falsePositives + undecidedFlagged),
        recall: divide(truePositives, truePositives + falseNegatives + undecidedPassed),
      },
    };
  });
}

export function leaderboardOf({ entrants, km, stretches, costs }: BenchmarkRun): Leaderboard {
  const families = [...groupBy(stretches, ({ family }) => family)];
  const byFamily = <Value>(make: (members: JudgedStretch[]) => Value): Record<string, Value> =>
    Object.fromEntries(families.map(([family, members]) => [family, make(members)]));
  const names = Object.keys(costs);

  function resultOf(name: string): DetectorResult {
    const entrant = entrants.find(({ info }) => info.name === name);
    const times = entrant && stretches.map(({ micros }) => micros[name]).sort((a, b) => a - b);
    return {
      file: entrant?.info.file ?? null,
      sha256: entrant?.info.sha256 ?? null,
      params: entrant?.params ?? {},
      microsPerKm: roundToMilli(costs[name].micros / km),
      raysPerKm: roundToMilli(costs[name].rays / km),
      boxesPerKm: roundToMilli(costs[name].boxes / km),
      p99Micros: times ? roundToMilli(times[nearestRank(99, times.length) - 1]) : null,
      ...accuracyOf(name, stretches),
      families: byFamily((members) => accuracyOf(name, members)),
    };
  }

  const compare = (a: string, b: string, scope: Scope): PairedRates =>
    pairedRates(
      stretches
        .filter(({ verdicts }) => verdicts[scope] !== 'undecided')
        .map(({ verdicts, flags }) => ({
          isBlocked: verdicts[scope] === 'impassable',
          a: flags[a][scope],
          b: flags[b][scope],
        })),
    );

  const entered = entrants.map(({ info }) => info.name);
  const paper = names.filter((name) => !entered.includes(name));
  return {
    suite: SUITE_NAME,
    km: roundToMilli(km),
    ...countsOf(stretches),
    families: byFamily(countsOf),
    detectors: Object.fromEntries(names.map((name) => [name, resultOf(name)])),
    differences: entered.flatMap((b, i) =>
      [...paper, ...entered.slice(0, i)].map((a) => ({ a, b, ...byScope((scope) => compare(a, b, scope)) })),
    ),
  };
}
