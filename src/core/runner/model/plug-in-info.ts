// Parses the name and parameters that a plug-in declares, and turns the parameters into settings.
import { z } from 'zod';
import { InputError, parseOrExplain, quote } from '../../input-error';
import { readSetting } from '../../session/config';
import { type Config, choiceSetting, flagSetting, numberSetting, type Setting } from '../../session/settings';

export const PLUG_IN_KINDS = ['generator', 'detector', 'metric'] as const;
export type PlugInKind = (typeof PLUG_IN_KINDS)[number];
/** A scorer is a detector or a metric: it judges content, and never changes a run. */
export type ScorerKind = Exclude<PlugInKind, 'generator'>;

/** Of a JavaScript module, a Python file, and the manifest of any other program. */
export const PLUG_IN_EXTENSIONS = ['mjs', 'js', 'cjs', 'py', 'json', 'yaml', 'yml'];

const API_VERSION = 1;
const MAX_PARAMS = 100;

const text = { label: z.string().max(100).optional(), help: z.string().max(1000).optional() };

const numberParamSchema = z
  .strictObject({
    ...text,
    default: z.number(),
    min: z.number(),
    max: z.number(),
    integer: z.boolean().optional(),
    step: z.number().positive().optional(),
    unit: z.string().max(20).optional(),
  })
  .refine(({ min, max }) => min < max, { path: ['max'], message: 'expected more than min' })
  .refine((param) => param.default >= param.min && param.default <= param.max, {
    path: ['default'],
    message: 'expected a number from min to max',
  })
  .refine((param) => !param.integer || [param.default, param.min, param.max, param.step ?? 1].every(Number.isInteger), {
    path: ['integer'],
    message: 'expected default, min, max and step to be whole numbers',
  });

const flagParamSchema = z.strictObject({ ...text, default: z.boolean() });

const choiceParamSchema = z
  .strictObject({ ...text, default: z.string(), choices: z.array(z.string()).min(1) })
  .refine((param) => param.choices.includes(param.default), { path: ['default'], message: 'expected one of choices' });

/** What a log records about a plug-in. It has no absolute path, so opening a log can never run code. */
export const plugInInfoSchema = z.object({
  name: z.string(),
  /** The file's name, without its folder. */
  file: z.string(),
  /** The hash of the file, and of the local files that it imports or declares. */
  sha256: z.string().regex(/^[0-9a-f]{64}$/),
  params: z.record(z.string(), z.union([numberParamSchema, flagParamSchema, choiceParamSchema])),
  /** Hashed files that reading its imports would not find, relative to its folder. */
  files: z.array(z.string()).optional(),
  unit: z.string().optional(),
  help: z.string().optional(),
});

/** A scorer's name is part of settings' keys, JSON keys and CSV columns. */
export const scorerNameSchema = z
  .string()
  .regex(/^[\p{L}\p{N}]([\p{L}\p{N}_ -]*[\p{L}\p{N}_])?$/u, 'expected letters and digits, with _, - or spaces between')
  .refine((name) => !(name in Object.prototype), 'expected a name that JavaScript does not reserve');

/** A built-in detector has no file and no hash. */
export const scorerInfoSchema = plugInInfoSchema
  .partial({ file: true, sha256: true })
  .extend({ name: scorerNameSchema });

export type PlugInInfo = z.infer<typeof plugInInfoSchema>;
export type ScorerInfo = z.infer<typeof scorerInfoSchema>;
export type ParamValues = Record<string, number | boolean | string>;
type Param = PlugInInfo['params'][string];

const declarationSchema = z.object({
  apiVersion: z.int().positive().optional(),
  name: z.string().min(1).max(100).optional(),
  params: z.record(z.string(), z.unknown()).default({}),
});

const scorerDeclarationSchema = z.object({
  name: scorerNameSchema,
  unit: z.string().max(20).optional(),
  help: text.help,
});

function parseParam(name: string, param: unknown, file: string): Param {
  const subject = `${file}, parameter ${name}`;
  if (!/^[A-Za-z]\w*$/.test(name)) {
    throw new InputError(
      `${file}: found a parameter named ${quote(name)}, expected a letter, then letters, digits or _.`,
    );
  }
  const kind = typeof (param as { default?: unknown } | null)?.default;
  if (kind === 'number') return parseOrExplain(numberParamSchema, param, subject);
  if (kind === 'boolean') return parseOrExplain(flagParamSchema, param, subject);
  if (kind === 'string') return parseOrExplain(choiceParamSchema, param, subject);
  throw new InputError(
    `${subject}: found ${quote(param)}, expected a declaration such as { default: 3, min: 0, max: 10 }.`,
  );
}

/** `declared` is the module's default export without its functions. */
export function parseDeclaration(
  declared: unknown,
  file: string,
  sha256: string,
  kind: PlugInKind = 'generator',
): PlugInInfo {
  const { apiVersion = API_VERSION, name, params } = parseOrExplain(declarationSchema, declared, file);
  if (apiVersion > API_VERSION) {
    throw new InputError(
      `${file} has apiVersion ${apiVersion}; this Outrider runs up to ${API_VERSION}. Update Outrider.`,
    );
  }
  const entries = Object.entries(params);
  if (entries.length > MAX_PARAMS) {
    throw new InputError(`${file}: found ${entries.length} parameters, expected at most ${MAX_PARAMS}.`);
  }
  const stem = file.replace(/\.\w+$/, '');
  const scorerName = name ?? stem.replace(/[^\p{L}\p{N}_ ]+/gu, '-').replace(/^[-_ ]+|[- ]+$/g, '');
  return {
    ...(kind === 'generator'
      ? { name: name ?? stem }
      : parseOrExplain(scorerDeclarationSchema, { ...(declared as object), name: scorerName }, file)),
    file,
    sha256,
    params: Object.fromEntries(entries.map(([key, param]) => [key, parseParam(key, param, file)])),
  };
}

export function settingFor(name: string, param: Param, owner: string, kind: PlugInKind = 'generator'): Setting {
  const { label = name, help = `A parameter of the ${kind} ${owner}.` } = param;
  const described = { label, help, origin: 'plug-in', live: kind === 'generator' } as const;
  if ('choices' in param) {
    return { ...choiceSetting(param.choices as [string, ...string[]], described), default: param.default };
  }
  if (!('min' in param)) return flagSetting(param.default, described);
  const { min, max, integer, unit = '' } = param;
  // A power of ten that gives the slider 100 to 1,000 steps.
  const roundStep = Number(`1e${Number((max - min).toExponential().split('e')[1]) - 2}`);
  return numberSetting(
    param.default,
    { min, max, integer, unit, step: param.step ?? (integer ? 1 : roundStep) },
    described,
  );
}

/** The group of settings that holds the parameters of each kind. */
export const SETTING_GROUPS = { generator: 'generator', detector: 'detectors', metric: 'metrics' } as const;

/** `generator.params.`, or such as `detectors.tall.`. */
export function paramPrefix(kind: PlugInKind, { name }: ScorerInfo): string {
  return `${SETTING_GROUPS[kind]}.${kind === 'generator' ? 'params' : name}.`;
}

/** By dotted key. */
export function paramSettings(kind: PlugInKind, info: ScorerInfo): [key: string, setting: Setting][] {
  return Object.entries(info.params).map(([name, param]) => [
    paramPrefix(kind, info) + name,
    settingFor(name, param, info.name, kind),
  ]);
}

/** The values in force. A parameter that `config` lacks takes its default. */
export function paramsOf(config: Config, kind: PlugInKind, info: ScorerInfo): ParamValues {
  const given = readSetting(config, paramPrefix(kind, info).slice(0, -1)) as ParamValues | undefined;
  const values = new Map(Object.entries(given ?? {}));
  return Object.fromEntries(
    Object.entries(info.params).map(([name, param]) => [name, values.get(name) ?? param.default]),
  );
}
