import { z } from 'zod';
import type { GeneratorCall } from '../../core/runner/generators/plug-in';
import { type GeneratorInfo, generatorInfoSchema } from '../../core/runner/model/generator-info';
import { seedSchema } from '../../core/session/header';
import { takes } from '../call';
import type { Saved } from './saving';

const runId = z.uuid();
const timeoutSeconds = z.number().positive().max(3600);

/** Main checks only these fields, and passes the rest to the generator. */
const generatorCallSchema = z.looseObject({
  tile: z.looseObject({ index: z.int(), zStart: z.number(), zEnd: z.number() }),
  seed: seedSchema,
  timeoutSeconds,
}) as unknown as z.ZodType<GeneratorCall>;

export const CONTENT_CALLS = {
  /** Asks in a native dialog. Null if the user cancels. */
  chooseGenerator: takes(
    z.strictObject({ timeoutSeconds: timeoutSeconds.optional() }).nullable(),
  ).returns<GeneratorInfo | null>(),
  /** For the browser host, which has no dialog. Electron refuses it, so that its page can never supply code. */
  uploadGenerator: takes(
    z.strictObject({
      name: z
        .string()
        .regex(/^[^./\\:\0][^/\\:\0]{0,100}\.[cm]?js$/, 'expected a file name ending in .mjs, .js or .cjs'),
      base64: z.base64(),
      timeoutSeconds: timeoutSeconds.optional(),
    }),
  ).returns<GeneratorInfo>(),
  startGenerator: takes(
    z.strictObject({ generator: generatorInfoSchema.pick({ file: true, sha256: true }), seed: seedSchema }),
  ).returns<{ runId: string }>(),
  callGenerator: takes(z.strictObject({ runId, call: generatorCallSchema })).returns<unknown>(),
  endGenerator: takes(z.strictObject({ runId })).returns<null>(),
  /** One of a catalogue's model files, to be copied into the sessions that use it. */
  keepModelFile: takes(z.strictObject({ base64: z.base64() })).returns<null>(),
  saveConfig: takes(z.strictObject({ format: z.enum(['json', 'yaml']), text: z.string() })).returns<Saved>(),
};
