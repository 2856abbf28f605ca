// The benchmark's CSV files, with unrounded numbers.
import type { Value } from '../analysis/over-seeds';
import { type Columns, fields, type Table, tableOf } from '../analysis/table';
import { SCOPES } from '../runner/oracle/verdict';
import type { Leaderboard } from './leaderboard';
import type { JudgedStretch } from './run';

/** Each estimate's value, and the ends of its interval. */
function estimates<const Name extends string>(...names: Name[]): Columns<Record<Name, Value>> {
  return Object.assign(
    {},
    ...names.map(
      (name): Columns<Record<Name, Value>> => ({
        [name]: (row) => row[name].value,
        [`${name}.low`]: (row) => row[name].interval?.[0] ?? null,
        [`${name}.high`]: (row) => row[name].interval?.[1] ?? null,
      }),
    ),
  );
}

/** A row for each detector, family and scope. The family `all` is the whole suite, and alone has the costs. */
export function scoresCsv({ suite, detectors }: Leaderboard): Table {
  const noCost = { microsPerKm: null, p99Micros: null, raysPerKm: null, boxesPerKm: null };
  const rows = Object.entries(detectors).flatMap(([detector, result]) =>
    Object.entries({ all: result, ...result.families }).flatMap(([family, scopes]) =>
      SCOPES.map((scope) => ({
        suite,
        detector,
        family,
        scope,
        ...result,
        ...scopes[scope],
        ...(family !== 'all' && noCost),
      })),
    ),
  );
  return tableOf<(typeof rows)[number]>('leaderboard', () => rows, {
    ...fields('suite', 'detector', 'family', 'scope'),
    ...fields('truePositives', 'falsePositives', 'falseNegatives', 'trueNegatives', 'undecided', 'undecidedFlagged'),
    ...estimates('precision', 'recall', 'f1'),
    ...fields('microsPerKm', 'p99Micros', 'raysPerKm', 'boxesPerKm', 'sha256'),
  });
}

export function differencesCsv({ suite, differences }: Leaderboard): Table {
  const rows = differences.flatMap(({ a, b, ...scopes }) =>
    SCOPES.map((scope) => ({ suite, detector: b, minus: a, scope, ...scopes[scope] })),
  );
  return tableOf<(typeof rows)[number]>('differences', () => rows, {
    ...fields('suite', 'detector', 'minus', 'scope'),
    ...estimates('precision', 'recall'),
  });
}

export function flagsCsv({ suite, detectors }: Leaderboard, stretches: readonly JudgedStretch[]): Table {
  const columns: Columns<JudgedStretch> = { suite: () => suite, ...fields('family', 'seed', 'id') };
  for (const scope of SCOPES) columns[scope] = ({ verdicts }) => verdicts[scope];
  for (const name of Object.keys(detectors)) {
    for (const scope of SCOPES) columns[`flags.${name}.${scope}`] = ({ flags }) => flags[name][scope];
  }
  return tableOf('flags', () => stretches, columns);
}
