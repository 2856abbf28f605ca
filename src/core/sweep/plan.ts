// A sweep's plan: what to vary, over how many seeds, and for how long. It is also a file that users keep.
import { z } from 'zod';
import { checkFormat, InputError, parseOrExplain } from '../input-error';
import { wordKeysIn } from '../registry/scenarios';
import { plugInsIn } from '../runner/model/content';
import { parseValues } from './values';

const PLAN_FORMAT = 'outrider-plan';
const PLAN_VERSION = 2;
/** A plan without these is written as version 1, which older Outriders read. */
const VERSION_2_KEYS = ['contentFile', 'plugInFiles'] as const;
export const MAX_SEEDS = 10_000;
export const MAX_NAME_LENGTH = 200;

const settingsSchema = z.record(z.string(), z.unknown());

const conditionSchema = z.strictObject({
  name: z.string().trim().min(1).max(60),
  preset: z.string().optional().describe("Replaces the plan's preset."),
  settings: settingsSchema.default({}).describe("Laid over the plan's settings."),
});

const renderedSchema = z.strictObject({
  width: z.int().min(160).max(7680),
  height: z.int().min(90).max(4320),
  quality: z.enum(['low', 'high']),
});

const chartRequestSchema = z.strictObject({
  measures: z.array(z.string()).min(1).max(8).describe('Columns of cells.csv that share one axis.'),
  against: z.string().optional().describe('A measure to put on the horizontal axis, in place of a setting.'),
  title: z.string().optional(),
});

export const planFileSchema = z.strictObject({
  $schema: z.string().optional(),
  format: z.literal(PLAN_FORMAT),
  version: z.literal([1, PLAN_VERSION]),
  name: z.string().max(MAX_NAME_LENGTH).default(''),
  description: z.string().max(2000).default(''),
  preset: z.string().default('default'),
  settings: settingsSchema.default({}).describe('Laid over the preset in every cell.'),
  conditions: z.array(conditionSchema).default([]).describe('Named sets of settings, crossed with all that is varied.'),
  vary: z
    .record(z.string(), z.union([z.array(z.unknown()).min(1), z.string()], 'expected a list of values, or a range'))
    .default({})
    .describe('For each setting, or "preset": its values, or a text such as "0:100:10".'),
  seeds: z.int().min(1).max(MAX_SEEDS).describe('Every cell runs seeds 1 to this.'),
  distance: z.number().positive().nullable().default(null).describe('Metres.'),
  duration: z.number().positive().nullable().default(null).describe('Simulated seconds.'),
  rendered: renderedSchema.nullable().default(null).describe('Play each run in the window, at this size in pixels.'),
  charts: z.array(chartRequestSchema).default([]).describe('Drawn in place of the usual charts.'),
  content: z.unknown().default(null).describe("As in a session's header; null for the scenario's own."),
  contentFile: z.string().optional().describe("The rest of the content, in a file under the plan's folder."),
  generatorFile: z
    .string()
    .optional()
    .describe("Where the content's generator is, from the plan's folder. Running the plan runs it."),
  plugInFiles: z
    .record(z.string(), z.string())
    .optional()
    .describe('The same for each detector and metric, by "detectors.NAME" or "metrics.NAME".'),
  started: z
    .strictObject({ at: z.iso.datetime(), appVersion: z.string(), fingerprint: z.string() })
    .optional()
    .describe("Only in a sweep's folder, where it tells which runs belong."),
});

export type PlanFile = z.input<typeof planFileSchema>;
export type Condition = z.infer<typeof conditionSchema>;
export type ChartRequest = z.infer<typeof chartRequestSchema>;

/** A plan with every default filled in. It is still a valid plan file. The first key of `vary` changes slowest. */
export interface SweepPlan extends Omit<z.infer<typeof planFileSchema>, '$schema' | 'vary' | 'contentFile'> {
  vary: Record<string, unknown[]>;
}

/** Checks the file's shape and fills in what it leaves out. `checkPlan` validates the settings. */
export function parsePlan(json: unknown, fileName: string): SweepPlan {
  checkFormat(json, PLAN_FORMAT, PLAN_VERSION, fileName);
  const { $schema, contentFile, ...plan } = parseOrExplain(planFileSchema, json, fileName);
  if (contentFile !== undefined) {
    throw new InputError(
      `${fileName} needs ${contentFile}, which is in its sweep's folder. Open that folder, and choose Copy the plan.`,
    );
  }
  const lists = Object.entries(plan.vary).map(([key, values]) => [
    key,
    typeof values === 'string' ? parseValues(key, values, wordKeysIn(plan.content)) : values,
  ]);
  return { ...plan, version: PLAN_VERSION, vary: Object.fromEntries(lists) };
}

/** A list of plain values takes one line. */
export function planText(plan: PlanFile): string {
  const version = VERSION_2_KEYS.some((key) => plan[key]) ? PLAN_VERSION : 1;
  const oneLine = (_: string, items: string): string => `[${items.replace(/\n */g, ' ')}]`;
  return `${JSON.stringify({ ...plan, version }, null, 2).replace(/\[\n *([^[\]{}]*)\n *\]/g, oneLine)}\n`;
}

export type PlugInUse = ReturnType<typeof plugInsIn>[number];

function plugInKey({ kind, info }: PlugInUse): string {
  return `${kind}s.${info.name}`;
}

export function plugInFileIn(plan: SweepPlan, plugIn: PlugInUse): string | undefined {
  return plugIn.kind === 'generator' ? plan.generatorFile : plan.plugInFiles?.[plugInKey(plugIn)];
}

/** Every file that running the plan runs. */
export function codeFilesOf(plan: SweepPlan): string[] {
  return plugInsIn(plan.content).flatMap((plugIn) => plugInFileIn(plan, plugIn) ?? []);
}

/** Returns the plan with `fileOf` as the place of each of its plug-ins. */
export function withPlugInFiles(plan: SweepPlan, fileOf: (plugIn: PlugInUse) => string | undefined): SweepPlan {
  const { generatorFile, plugInFiles, ...rest } = plan;
  const located: SweepPlan = rest;
  for (const plugIn of plugInsIn(plan.content)) {
    const file = fileOf(plugIn);
    if (file === undefined) continue;
    if (plugIn.kind === 'generator') located.generatorFile = file;
    else located.plugInFiles = { ...located.plugInFiles, [plugInKey(plugIn)]: file };
  }
  return located;
}

export function newPlan(fields: Omit<PlanFile, 'format' | 'version'>): SweepPlan {
  return parsePlan({ format: PLAN_FORMAT, version: PLAN_VERSION, ...fields }, 'The plan');
}
