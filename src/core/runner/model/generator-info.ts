// Parses the name and parameters that a user's generator declares, and turns the parameters into settings.
import { z } from 'zod';
import { InputError, parseOrExplain, quote } from '../../input-error';
import { choiceSetting, flagSetting, numberSetting, type Setting } from '../../session/settings';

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

/** What a log records about a generator. It has no path, so opening a log can never run code. */
export const generatorInfoSchema = z.object({
  name: z.string(),
  /** The file's name, without its folder. */
  file: z.string(),
  /** The hash of the file and of the files that it imports by relative paths. */
  sha256: z.string().regex(/^[0-9a-f]{64}$/),
  params: z.record(z.string(), z.union([numberParamSchema, flagParamSchema, choiceParamSchema])),
});

export type GeneratorInfo = z.infer<typeof generatorInfoSchema>;
type Param = GeneratorInfo['params'][string];

const declarationSchema = z.object({
  apiVersion: z.int().positive().optional(),
  name: z.string().min(1).max(100).optional(),
  params: z.record(z.string(), z.unknown()).default({}),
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
export function parseDeclaration(declared: unknown, file: string, sha256: string): GeneratorInfo {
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
  return {
    name: name ?? file.replace(/\.\w+$/, ''),
    file,
    sha256,
    params: Object.fromEntries(entries.map(([key, param]) => [key, parseParam(key, param, file)])),
  };
}

export function settingFor(name: string, param: Param, generator: string): Setting {
  const { label = name, help = `A parameter of the generator ${generator}.` } = param;
  const described = { label, help, origin: 'generator', live: true } as const;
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

/** Keyed by name within the settings group `generator`. */
export function paramSettings({ name: generator, params }: GeneratorInfo): Record<string, Setting> {
  return Object.fromEntries(
    Object.entries(params).map(([name, param]) => [`params.${name}`, settingFor(name, param, generator)]),
  );
}
