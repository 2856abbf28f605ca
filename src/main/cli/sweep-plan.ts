// The plan that the sweep command's options describe.

import path from 'node:path';
import { InputError, quote } from '../../core/input-error';
import { wordKeysIn } from '../../core/registry/scenarios';
import type { SceneryTables } from '../../core/scenery/scenery-tables';
import { flattenOverrides } from '../../core/session/config';
import { type CheckedPlan, checkPlan } from '../../core/sweep/check';
import { cellSettings, contentOf, firstCell } from '../../core/sweep/grid';
import { newPlan, type SweepPlan } from '../../core/sweep/plan';
import { parseValues } from '../../core/sweep/values';
import { exists } from '../storage/files';
import { inSweep } from '../sweep/folder';
import { readPlanFile } from '../sweep/plan-file';
import { allowPlanPlugIns, withOpenPlugIns } from '../sweep/plug-ins';
import {
  type ContentOptions,
  hasContentOption,
  type LimitOptions,
  limitsOf,
  presetFor,
  readContent,
  readOverrides,
  type SettingsOptions,
} from './options';
import type { Terminal } from './terminal';

export const DEFAULT_SEEDS = 10;

export interface PlanOptions extends SettingsOptions, ContentOptions, LimitOptions {
  plan?: string;
  name?: string;
  vary?: string[];
  seeds?: number;
  out?: string;
}

function parseVaried(texts: readonly string[], content: unknown): SweepPlan['vary'] {
  const varied = new Map<string, unknown[]>();
  for (const text of texts) {
    const equals = text.indexOf('=');
    const key = text.slice(0, Math.max(0, equals)).trim();
    if (!key)
      throw new InputError(`--vary: found ${quote(text)}, expected KEY=VALUES, such as spawner.density=10,25,50.`);
    if (varied.has(key)) throw new InputError(`--vary: found ${key} twice, expected all of its values in one list.`);
    varied.set(key, parseValues(key, text.slice(equals + 1), wordKeysIn(content)));
  }
  return Object.fromEntries(varied);
}

async function savedPlanFile(folder: string | undefined): Promise<string | undefined> {
  const file = folder && inSweep({ folder }, 'plan');
  return file && (await exists(file)) ? file : undefined;
}

/** If no option says what to run, this is the plan already saved in the --out folder. */
async function planFileOf(options: PlanOptions): Promise<string | undefined> {
  const { plan, out, preset, config, set, vary, distance, duration } = options;
  const isDescribed = hasContentOption(options) || [plan, preset, config, set, vary, distance, duration].some(Boolean);
  return isDescribed ? plan : savedPlanFile(out);
}

/** Scenery is named after its file, and a shared folder must hold no absolute path. One that has it already keeps it, so as to resume. */
async function withoutSceneryPath(content: unknown, { scenery: file, out }: PlanOptions): Promise<unknown> {
  if (file === undefined || !path.isAbsolute(file)) return content;
  const sceneryOf = (of: unknown): SceneryTables | undefined => (of as { scenery?: SceneryTables } | null)?.scenery;
  const saved = await savedPlanFile(out);
  if (saved && sceneryOf((await readPlanFile(saved)).content)?.name === file) return content;
  return { ...(content as object), scenery: { ...sceneryOf(content), name: path.basename(file) } };
}

/** The plan file, if any, with the other options overriding it. Throws an InputError unless every cell can be run. */
export async function resolvePlan(options: PlanOptions, terminal: Terminal): Promise<[SweepPlan, CheckedPlan]> {
  const { preset, layersFor } = await readOverrides(options, terminal);
  const file = await planFileOf(options);
  const base = file === undefined ? newPlan({ seeds: DEFAULT_SEEDS }) : await readPlanFile(file);
  const keepsLimits = file !== undefined && options.distance === undefined && options.duration === undefined;
  const planWith = (content: unknown): SweepPlan => ({
    ...base,
    content,
    name: newPlan({ name: options.name?.trim() ?? base.name, seeds: 1 }).name,
    preset: preset ?? (file === undefined ? presetFor(content) : undefined) ?? base.preset,
    settings: Object.fromEntries([base.settings, ...layersFor(content)].flatMap((layer) => flattenOverrides(layer))),
    vary: { ...base.vary, ...parseVaried(options.vary ?? [], content) },
    seeds: options.seeds ?? base.seeds,
    ...(keepsLimits ? {} : limitsOf(options)),
  });
  let plan = planWith(base.content);
  if (hasContentOption(options)) {
    const content = await readContent(options, terminal, cellSettings(plan, firstCell(plan)).config, contentOf(plan));
    plan = planWith(await withoutSceneryPath(content, options));
  }
  try {
    const checked = checkPlan(plan);
    await allowPlanPlugIns(plan);
    return [withOpenPlugIns(plan), checked];
  } catch (error) {
    throw file && error instanceof InputError ? new InputError(`${file}: ${error.message}`) : error;
  }
}
