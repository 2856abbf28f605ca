// Everything that can be known about a plan before a run starts.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { formatNumber } from '../analysis/format';
import { InputError, parseOrExplain, quote, suggestion } from '../input-error';
import { resolveConfig } from '../registry/presets';
import { scenarioNamed } from '../registry/scenarios';
import { flattenOverrides, readSetting } from '../session/config';
import { canonicalJson } from '../session/digest';
import type { Config } from '../session/settings';
import { axesOf, CONDITION, cellSettings, cellsOf, contentOf, describeValues, type GridCell, scenarioOf } from './grid';
import { measuresOf } from './measures';
import type { SweepPlan } from './plan';
import { planWarnings } from './warnings';

const MAX_CELLS = 2000;
export const MAX_RUNS = 100_000;
const MAX_WARNINGS = 5;

export interface CheckedPlan {
  cells: number;
  runs: number;
  /** About settings that work badly together, or cannot matter. */
  warnings: string[];
  /** Equal for two plans only if their corresponding runs are the same sessions. */
  fingerprint: string;
}

function checkSize(plan: SweepPlan): void {
  const sizes = axesOf(plan).map(({ values }) => values.length);
  const cells = sizes.reduce((product, size) => product * size, 1);
  if (cells <= MAX_CELLS && cells * plan.seeds <= MAX_RUNS) return;
  const [foundCells, foundRuns, maxCells, maxRuns] = [cells, cells * plan.seeds, MAX_CELLS, MAX_RUNS].map((count) =>
    formatNumber(count),
  );
  throw new InputError(
    `The grid is too large: found ${foundCells} cells (${sizes.join(' × ')}) and ${foundRuns} runs, expected at most ${maxCells} cells and ${maxRuns} runs. Use fewer values or seeds, or split the study.`,
  );
}

function checkAxes(plan: SweepPlan): void {
  for (const { key, values } of axesOf(plan)) {
    const texts = values.map((value) => canonicalJson(value));
    const repeated = texts.findIndex((text, i) => texts.indexOf(text) < i);
    if (repeated >= 0) {
      throw new InputError(`Values of ${key}: found ${quote(values[repeated])} twice, expected each value once.`);
    }
  }
  for (const key of ['scenario', CONDITION]) {
    if (Object.hasOwn(plan.vary, key)) throw new InputError(`Found ${key} among the varied keys, expected settings.`);
  }
  for (const { name, preset, settings } of plan.conditions) {
    const keys = [...flattenOverrides(settings).map(([key]) => key), ...(preset ? ['preset'] : [])];
    const shared = keys.find((key) => Object.hasOwn(plan.vary, key));
    if (shared) throw new InputError(`Condition ${quote(name)} sets ${shared}, which is also varied. Choose one.`);
  }
}

function checkCharts(plan: SweepPlan): void {
  const units = new Map(measuresOf(plan).map(({ key, definition }) => [key, definition.unit]));
  for (const { measures, against } of plan.charts) {
    const unknown = [...measures, against].find((key) => key !== undefined && !units.has(key));
    if (unknown !== undefined) {
      const hint = suggestion(unknown, [...units.keys()]);
      throw new InputError(`Charts: found ${quote(unknown)}, expected a measure of cells.csv.${hint}`);
    }
    if (new Set(measures.map((key) => units.get(key))).size > 1) {
      throw new InputError(`Charts: found ${measures.join(', ')} on one axis, expected measures of one unit.`);
    }
  }
}

/** Returns its warnings. */
function checkCell(cell: GridCell, config: Config, scenario: string, content: unknown): string[] {
  const values = describeValues(cell.values);
  try {
    if (config.scenario !== scenario) {
      throw new InputError(`Found scenario ${config.scenario}, expected ${scenario} as in the first cell.`);
    }
    if (readSetting(config, 'player.driver') === 'keyboard') {
      throw new InputError('Setting player.driver: found "keyboard", expected autopilot or straight in a sweep.');
    }
    return scenarioNamed(scenario).review(config, content);
  } catch (error) {
    throw error instanceof InputError && values ? new InputError(`In the cell ${values}: ${error.message}`) : error;
  }
}

/** Throws an InputError unless every cell can be run. */
export function checkPlan(plan: SweepPlan): CheckedPlan {
  checkSize(plan);
  checkAxes(plan);
  // Conditions may all replace it, and a misspelt preset would then go unnoticed.
  resolveConfig(plan.preset);
  const scenario = scenarioNamed(scenarioOf(plan));
  const content = parseOrExplain(scenario.contentSchema, contentOf(plan), "The plan's content");
  const { distance, duration, rendered } = plan;
  const isCourse = (content as { source?: { kind: string } } | null)?.source?.kind === 'course';
  if (distance === null && duration === null && !isCourse) {
    throw new InputError('The plan: found no distance, duration or course, expected one of them to end each run.');
  }
  const hash = sha256.create();
  const add = (value: unknown): unknown => hash.update(utf8ToBytes(`${canonicalJson(value)}\n`));
  add([scenario.simulationVersion, scenario.engines, content, distance, duration, rendered]);
  const warnings = new Set<string>();
  const cells = cellsOf(plan);
  for (const cell of cells) {
    const settings = cellSettings(plan, cell);
    for (const warning of checkCell(cell, settings.config, scenario.name, content)) warnings.add(warning);
    add([Object.entries(cell.values), settings]);
  }
  checkCharts(plan);
  return {
    cells: cells.length,
    runs: cells.length * plan.seeds,
    warnings: [...planWarnings(plan), ...[...warnings].slice(0, MAX_WARNINGS)],
    fingerprint: bytesToHex(hash.digest()),
  };
}
