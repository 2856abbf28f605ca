import { z } from 'zod';
import type { Stretch, Tile } from '../../../types/content';
import type { AskScorer } from '../../core/runner/evaluation/truth/answers/ask';
import type { GeneratorCall } from '../../core/runner/generators/plug-in';
import { catalogueSchema } from '../../core/runner/model/catalogue';
import {
  PLUG_IN_KINDS,
  type PlugInInfo,
  plugInInfoSchema,
  scorerInfoSchema,
} from '../../core/runner/model/plug-in-info';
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

/** Likewise. */
const sceneSchema = z.looseObject({ zStart: z.number(), zEnd: z.number() }) as unknown as z.ZodType<Stretch | Tile>;
const paramsSchema = z.record(z.string(), z.union([z.number(), z.string(), z.boolean()]));

const opening = { kind: z.enum(PLUG_IN_KINDS), timeoutSeconds: timeoutSeconds.optional() };

const uploadedFileSchema = z.strictObject({
  name: z.string().regex(/^[^./\\:\0][^/\\:\0]{0,100}$/, 'expected a file name'),
  base64: z.base64(),
});

export const CONTENT_CALLS = {
  /** Asks in a native dialog. Null if the user cancels. */
  choosePlugIn: takes(z.strictObject(opening)).returns<PlugInInfo | null>(),
  /**
   * For the browser host, which has no dialog. Electron refuses it, so that its page can never supply code.
   * `files` are a plug-in and the files beside it that it needs.
   */
  uploadPlugIn: takes(
    z.strictObject({ ...opening, files: z.array(uploadedFileSchema).min(1).max(100) }),
  ).returns<PlugInInfo>(),
  startGenerator: takes(
    z.strictObject({ generator: plugInInfoSchema.pick({ file: true, sha256: true }), seed: seedSchema }),
  ).returns<{ runId: string }>(),
  callGenerator: takes(z.strictObject({ runId, call: generatorCallSchema })).returns<unknown>(),
  startScorer: takes(
    z.strictObject({
      kind: z.enum(['detector', 'metric']),
      info: scorerInfoSchema,
      seed: seedSchema,
      timeoutSeconds: timeoutSeconds.optional(),
      catalogue: catalogueSchema,
    }),
  ).returns<{ runId: string }>(),
  askScorer: takes(z.strictObject({ runId, scene: sceneSchema, params: paramsSchema })).returns<
    Awaited<ReturnType<AskScorer>>
  >(),
  endPlugIn: takes(z.strictObject({ runId })).returns<null>(),
  /** One of a catalogue's model files, to be copied into the sessions that use it. */
  keepModelFile: takes(z.strictObject({ base64: z.base64() })).returns<null>(),
  saveConfig: takes(z.strictObject({ format: z.enum(['json', 'yaml']), text: z.string() })).returns<Saved>(),
};
