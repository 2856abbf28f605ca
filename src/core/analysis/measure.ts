// A figure that can be estimated over many sessions, and how it is read from the summary of one.
import type { Tone } from './chart-basics';
import type { Definition } from './figure';

/** What one session adds to an estimate, which is the sum of the counts ÷ the sum of the totals. */
export interface Observation {
  count: number;
  total: number;
}

export interface Expectation {
  value: number;
  /** False if it was found by sampling. */
  exact: boolean;
}

export interface MeasureInfo {
  /** Its dotted path in the summary, or one beside the counts that it is made from. */
  key: string;
  definition: Definition;
  /** Follows the definition's label, as in `Block rate, aerial`. */
  of?: string;
  /**
   * A `share` and a `ratio` pool their counts; an `index` and a `mean` weigh every session alike.
   * A share and an index lie from 0 to 1.
   */
  kind: 'share' | 'ratio' | 'index' | 'mean';
  /** For an agent's own measure, so that the agent keeps its colour. */
  tone?: Tone;
  /** Measures of one headline share a chart, and are shown unless a plan asks for others. */
  headline?: string;
}

export interface Measure<Summary = unknown> extends MeasureInfo {
  /** Null where the session has nothing to add. */
  observe(summary: Summary): Observation | null;
  /** What theory says that this session's value is on average. */
  expect?(summary: Summary): Expectation | null;
}

export function measureLabel({ definition, of }: MeasureInfo): string {
  return of ? `${definition.label}, ${of}` : definition.label;
}

/** The value at a dotted path; undefined if any step is missing. */
export function valueAt(summary: unknown, path: string): unknown {
  return path.split('.').reduce((parent, step) => (parent as Record<string, unknown> | null)?.[step], summary);
}

type Extras = Pick<MeasureInfo, 'of' | 'tone' | 'headline'>;

/** The ratio of the numbers at two paths. `scale` converts the total's unit. */
export function pooledMeasure(
  key: string,
  definition: Definition,
  kind: 'share' | 'ratio',
  [countPath, totalPath, scale = 1]: [count: string, total: string, scale?: number],
  extras: Extras = {},
): Measure {
  function observe(summary: unknown): Observation | null {
    const [count, total] = [valueAt(summary, countPath), valueAt(summary, totalPath)];
    return typeof count === 'number' && typeof total === 'number' ? { count, total: total * scale } : null;
  }
  return { key, definition, kind, ...extras, observe };
}

/** For a share that the summary holds at `path` with its `count` and `total`. */
export function shareMeasure(key: string, definition: Definition, path: string, extras?: Extras): Measure {
  return pooledMeasure(key, definition, 'share', [`${path}.count`, `${path}.total`], extras);
}

export function meanMeasure(key: string, definition: Definition, extras: Extras = {}): Measure {
  function observe(summary: unknown): Observation | null {
    const count = valueAt(summary, key);
    return typeof count === 'number' ? { count, total: 1 } : null;
  }
  return { key, definition, kind: definition.unit === '%' ? 'index' : 'mean', ...extras, observe };
}
