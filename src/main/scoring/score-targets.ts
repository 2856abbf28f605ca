// What `outrider score` and the window's Score do: adds detectors, metrics and flags to sessions and sweeps.
import path from 'node:path';
import type { ScoreResult } from '../../bridge/calls/scoring';
import type { OnProgress } from '../../bridge/wire';
import { formatCount } from '../../core/analysis/format';
import { InputError, quote } from '../../core/input-error';
import type { Scorer } from '../../core/runner/evaluation/truth/answers/answer-line';
import { plugInsIn } from '../../core/runner/model/content';
import type { ScorerKind } from '../../core/runner/model/plug-in-info';
import { refuseSharedNames } from '../../core/runner/model/plug-in-settings';
import { groundTruthOf } from '../../core/runner/report/results';
import { runName, runsOf } from '../../core/sweep/grid';
import { filesOfPlugIn } from '../plug-ins/registry';
import { ensureFolder, exists, saveFile } from '../storage/files';
import { openLog, reduceLog } from '../storage/log-reader';
import { isRecording } from '../storage/recording-marker';
import { logIn } from '../storage/session-folder';
import { runFolder, type Sweep } from '../sweep/folder';
import { INPUTS_FOLDER } from '../sweep/plan-file';
import { planCopy, shortHash, writeCopy } from '../sweep/plug-in-copy';
import { listFinished } from '../sweep/read';
import { type FlaggedSession, type FlagsFile, type ImportedFlags, importFlags } from './import-flags';
import { checkParams } from './params';
import { type ScoreRequest, scorerTitle, scoreSession } from './score-session';

/** Without a limit, a plug-in that hangs would wait out its timeout in every run of a sweep. */
const MAX_FAILURES_IN_A_ROW = 3;

/** A session, or a sweep with its finished runs. */
export interface Target {
  sweep: Sweep | null;
  runs: Pick<FlaggedSession, 'log' | 'cell'>[];
}

type Warn = (message: string) => void;

interface Reporter {
  warn: Warn;
  onProgress: OnProgress;
}

type FlagLines = ImportedFlags & { file: FlagsFile };

/** Every session has a line for each detector of the file. */
function namesIn([[, first]]: ImportedFlags['lines']): string[] {
  return first.map(({ scorer }) => scorer.name);
}

async function finishedRuns(sweep: Sweep, warn: Warn): Promise<Target['runs']> {
  const finished = await listFinished(sweep);
  const runs: Target['runs'] = [];
  for (const run of runsOf(sweep.plan).filter((one) => finished.has(runName(one)))) {
    const log = logIn(runFolder(sweep, run));
    if (await exists(log)) runs.push({ log, cell: run.cell.number });
    else warn(`${log} is missing, so that run cannot be scored.`);
  }
  if (runs.length > 0) return runs;
  throw new InputError(`${sweep.folder}: found no finished run with a log, so there is nothing to score.`);
}

/** `source` is a sweep, or a session's log. */
export async function openTarget(source: Sweep | string, warn: Warn): Promise<Target> {
  const target: Target =
    typeof source === 'string'
      ? { sweep: null, runs: [{ log: source }] }
      : { sweep: source, runs: await finishedRuns(source, warn) };
  const [{ log }] = target.runs;
  const name = target.sweep?.folder ?? path.dirname(log);
  const { scenario } = (await openLog(log)).header;
  if (scenario !== 'runner') {
    throw new InputError(
      `${name}: found scenario ${quote(scenario)}, expected runner: only it has stretches and tiles.`,
    );
  }
  if (await isRecording(log)) throw new InputError(`${name} is still being recorded. Score it when it has ended.`);
  return target;
}

/** Each file's lines, by log. */
async function readFlags(
  runs: Target['runs'],
  request: ScoreRequest,
  { warn, onProgress }: Reporter,
): Promise<FlagLines[]> {
  const sessions: FlaggedSession[] = [];
  for (const [i, run] of request.flags.length > 0 ? runs.entries() : []) {
    onProgress({ label: 'Matching the flags to stretches', fraction: i / runs.length });
    const { header, results } = await reduceLog(run.log);
    const stretches = groundTruthOf(results)
      ?.stretches()
      .map(({ stretch }) => [stretch.id, stretch.zEnd] as const);
    sessions.push({ ...run, sessionId: header.sessionId, seed: header.seed, stretches: new Map(stretches) });
  }
  const imported = request.flags.map((file) => ({ file, ...importFlags(file, sessions) }));
  const flagged = imported.flatMap(({ file, lines }) =>
    namesIn(lines).map((name) => ({ name, file: file.name, params: {} })),
  );
  refuseSharedNames({ detectors: [...(request.scorers.detectors ?? []), ...flagged] });
  for (const warning of imported.flatMap(({ warnings }) => warnings)) warn(warning);
  return imported;
}

/** Copies the scorers' files into a sweep's folder, so that it is still enough to repeat every result. */
async function keepCopies(sweep: Sweep, { scorers }: ScoreRequest, flags: FlagLines[]): Promise<Map<string, string>> {
  const copies = new Map<string, string>();
  for (const { kind, info } of plugInsIn(scorers)) {
    const copy = await planCopy(await filesOfPlugIn(info));
    await writeCopy(copy, path.join(sweep.folder, INPUTS_FOLDER));
    copies.set(
      scorerTitle({ kind: kind as ScorerKind, name: info.name }),
      `${INPUTS_FOLDER}/${copy.name}/${copy.entry}`,
    );
  }
  for (const { file, lines } of flags) {
    const folder = `${INPUTS_FOLDER}/flags-${shortHash(Buffer.from(file.bytes).toString('latin1'))}`;
    const copy = `${folder}/${path.basename(file.name)}`;
    await ensureFolder(path.join(sweep.folder, folder));
    await saveFile(path.join(sweep.folder, copy), file.bytes);
    for (const name of namesIn(lines)) copies.set(scorerTitle({ kind: 'detector', name }), copy);
  }
  return copies;
}

/** Bad input is refused before anything is stored. A plug-in that fails does not stop the others. */
export async function scoreTargets(
  targets: readonly Target[],
  request: ScoreRequest,
  reporter: Reporter,
): Promise<ScoreResult> {
  const notes = new Set<string>();
  for (const target of targets) for (const note of await checkParams(target, request)) notes.add(note);
  const flags = await readFlags(
    targets.flatMap((target) => target.runs),
    request,
    reporter,
  );
  const runs: { log: string; copies: Map<string, string> }[] = [];
  for (const { sweep, runs: own } of targets) {
    const copies = sweep ? await keepCopies(sweep, request, flags) : new Map();
    runs.push(...own.map(({ log }) => ({ log, copies })));
  }

  const errors: string[] = [];
  const failures = new Map<string, number>();
  const isWanted = (scorer: Scorer): boolean => (failures.get(scorerTitle(scorer)) ?? 0) < MAX_FAILURES_IN_A_ROW;
  for (const [i, { log, copies }] of runs.entries()) {
    const overall = { label: `Scoring ${formatCount(runs.length, 'run')}`, fraction: i / runs.length };
    const scoring = { flags: flags.flatMap(({ lines }) => lines.get(log) ?? []), copies, isWanted };
    const { asked, replaced } = await scoreSession(log, request, scoring, (progress) =>
      reporter.onProgress(runs.length > 1 ? overall : progress),
    );
    for (const { scorer, error } of asked) {
      const title = scorerTitle(scorer);
      failures.set(title, error ? (failures.get(title) ?? 0) + 1 : 0);
      if (error) errors.push(`${path.dirname(log)}: ${error}`);
      const left = runs.length - 1 - i;
      if (isWanted(scorer) || left === 0) continue;
      errors.push(
        `${title} failed in ${MAX_FAILURES_IN_A_ROW} runs in a row, so it was not asked about the last ${formatCount(left, 'run')}.`,
      );
    }
    for (const scorer of replaced)
      notes.add(
        `${scorerTitle(scorer)} had answers from other code or parameters. They are kept, but no longer count.`,
      );
  }
  return { errors, notes: [...notes] };
}
