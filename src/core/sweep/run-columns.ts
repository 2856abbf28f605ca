// The columns of runs.csv: every result of a summary, under its dotted name.
import type { Cell } from '../analysis/table';
import { isRecord } from '../session/config';
import type { SessionSummary } from '../session/results';
import { inColumnOrder } from './measures';

/** The id is random. The other two lead the row. */
const LEFT_OUT = ['sessionId', 'seed', 'digest'];

/**
 * Names, nested as in the summaries, each in the order in which it was first met.
 * A list, whose length may differ from run to run, is one value.
 */
export type ColumnTree = Map<string, ColumnTree>;

/** Runs differ in what they have, such as the themes that they reached, so each adds its own names. */
export function addColumns(tree: ColumnTree, results: object): void {
  for (const [name, value] of Object.entries(results)) {
    const branch = tree.get(name) ?? new Map();
    tree.set(name, branch);
    if (isRecord(value)) addColumns(branch, value);
    // An interval has its two columns whether or not any run could give it.
    else if (name === 'interval' && 'method' in results) addColumns(branch, [null, null]);
  }
}

function leafPaths(tree: ColumnTree): string[][] {
  return [...tree].flatMap(([name, branch]) =>
    branch.size === 0 ? [[name]] : leafPaths(branch).map((rest) => [name, ...rest]),
  );
}

/** The path of each column of results. */
export function resultPaths(tree: ColumnTree): string[][] {
  const paths = leafPaths(tree).filter(([name]) => !LEFT_OUT.includes(name));
  return inColumnOrder(paths, (path) => path.join('.'));
}

export function resultCells(summary: SessionSummary, paths: readonly string[][]): Cell[] {
  return paths.map((path) => {
    const value = path.reduce<unknown>((parent, name) => (parent as Record<string, unknown> | null)?.[name], summary);
    if (Array.isArray(value)) return JSON.stringify(value);
    return value === undefined || isRecord(value) ? null : (value as Cell);
  });
}
