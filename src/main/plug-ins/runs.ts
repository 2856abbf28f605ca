// Calls an opened plug-in for a whole run, and checks its answers.
// Each run has a process of its own, so that a plug-in's state cannot leak between sessions.
import path from 'node:path';
import type { Stretch, Tile } from '../../../types/content';
import { InputError, quote } from '../../core/input-error';
import { roundToMilli } from '../../core/math/portable';
import { builtInDetector } from '../../core/runner/detectors/built-in';
import { generatorAtTile, parseOutput } from '../../core/runner/generators/output';
import type { CallGenerator } from '../../core/runner/generators/plug-in';
import type { Catalogue } from '../../core/runner/model/catalogue';
import type { ParamValues, PlugInKind, ScorerInfo, ScorerKind } from '../../core/runner/model/plug-in-info';
import { GENERATOR_SETTINGS } from '../../core/runner/model/settings/generator';
import { startPlugInProcess } from './client';
import { programOf } from './launch';
import { type Answer, type Call, FUNCTION_NAMES, type Request, withPlace } from './protocol';
import { filesOfPlugIn, type PlugInId, plugInSubject } from './registry';
import { createWorlds, timed } from './worlds';

interface Run {
  /** `check` throws an InputError for a value that makes no sense, which ends the run. */
  ask(request: Request, subject: string, check: (value: unknown) => unknown): Promise<Answer>;
  end(): void;
}

async function startRun(kind: PlugInKind, id: PlugInId, seed: number): Promise<Run> {
  const files = await filesOfPlugIn(id);
  const child = startPlugInProcess({ kind, file: files[0], seed, program: await programOf(files[0]) });
  let loaded: Promise<Answer> | undefined;

  /** Results must not depend on code that could change unnoticed. */
  function refuseUnhashed({ imported = [] }: Answer, subject: string): void {
    const unhashed = imported.find((file) => !files.includes(file));
    if (unhashed === undefined) return;
    const relative = path.relative(path.dirname(files[0]), unhashed).replaceAll(path.sep, '/');
    throw new InputError(`${subject} imported ${relative}, which its hash does not cover. List it in FILES.`);
  }

  return {
    async ask(request, subject, check) {
      // Loading is timed by itself, so that it does not count against the first call.
      loaded ??= child.ask({ call: { call: 'describe' }, seconds: request.seconds }, plugInSubject(kind, id.file));
      const { place } = await loaded;
      const answer = await child.ask(request, subject);
      refuseUnhashed(answer, subject);
      try {
        return { ...answer, value: check(answer.value) };
      } catch (error) {
        throw error instanceof InputError ? new InputError(`${withPlace(error.message.slice(0, -1), place)}.`) : error;
      }
    },
    end: child.end,
  };
}

export interface GeneratorRun {
  call: CallGenerator;
  end(): void;
}

export async function runGenerator(id: PlugInId, seed: number): Promise<GeneratorRun> {
  const run = await startRun('generator', id, seed);
  return {
    async call({ tile, params, timeoutSeconds: seconds }) {
      const subject = generatorAtTile(id.file, tile);
      const request: Request = { call: { call: 'generate', tile, params }, seconds };
      return (await run.ask(request, subject, (output) => parseOutput(output, subject))).value;
    },
    end: run.end,
  };
}

export interface ScorerAnswer {
  /** From a detector, true, false or a score from 0 to 1. From a metric, a finite number or null. */
  value: boolean | number | null;
  /** Time spent in the plug-in's function, with its queries. */
  micros: number;
  rays: number;
  boxes: number;
}

export interface ScorerRun {
  /** Calls take turns. After one has thrown an InputError, the run is ended and all later ones throw it too. */
  ask(section: Stretch | Tile, catalogue: Catalogue, params: ParamValues): Promise<ScorerAnswer>;
  end(): void;
}

function checkScore(kind: ScorerKind, value: unknown, subject: string): unknown {
  const isValid =
    kind === 'detector'
      ? typeof value === 'boolean' || (typeof value === 'number' && value >= 0 && value <= 1)
      : value === null || Number.isFinite(value);
  if (isValid) return value;
  const expected = kind === 'detector' ? 'true, false or a score from 0 to 1' : 'a finite number, or null';
  throw new InputError(
    `${subject}: ${FUNCTION_NAMES[kind]} returned ${quote(value ?? undefined)}, expected ${expected}.`,
  );
}

function sectionText(section: Stretch | Tile): string {
  const span = `z from ${roundToMilli(section.zStart)} to ${roundToMilli(section.zEnd)} m`;
  return 'scope' in section ? `stretch ${section.id} (${section.scope}, ${span})` : `tile ${section.index} (${span})`;
}

function builtInRun(name: string): Run {
  const detector = builtInDetector(name);
  if (!detector) throw new InputError(`This Outrider has no built-in detector ${quote(name)}. Update Outrider.`);
  const askWithWorld = createWorlds();
  return {
    ask({ call, catalogue }) {
      const { stretch, params } = call as Extract<Call, { call: 'detect' }>;
      return askWithWorld(stretch, catalogue, (world) => timed(() => detector.detect(stretch, world, params)));
    },
    end() {},
  };
}

/** `seed` is the session's, from which the plug-in's random numbers follow. A built-in detector runs in this thread. */
export async function runScorer(
  kind: ScorerKind,
  { name, file, sha256 }: ScorerInfo,
  { seed, timeoutSeconds = GENERATOR_SETTINGS.generator.timeout.default }: { seed: number; timeoutSeconds?: number },
): Promise<ScorerRun> {
  const run = file && sha256 ? await startRun(kind, { file, sha256 }, seed) : builtInRun(name);
  let sent: Catalogue | undefined;
  let latest: Promise<unknown> = Promise.resolve();

  async function ask(section: Stretch | Tile, catalogue: Catalogue, params: ParamValues): Promise<ScorerAnswer> {
    const subject = `${plugInSubject(kind, file ?? name)}, ${sectionText(section)}`;
    const call: Call =
      'scope' in section ? { call: 'detect', stretch: section, params } : { call: 'measure', tile: section, params };
    const request = { call, seconds: timeoutSeconds, catalogue: catalogue === sent ? undefined : catalogue };
    sent = catalogue;
    const {
      value,
      micros,
      rays = 0,
      boxes = 0,
    } = await run.ask(request, subject, (given) => checkScore(kind, given, subject));
    return { value: value as ScorerAnswer['value'], micros, rays, boxes };
  }

  return {
    ask(...given) {
      const answer = latest.then(() => ask(...given));
      answer.catch(run.end);
      latest = answer;
      return answer;
    },
    end: run.end,
  };
}
