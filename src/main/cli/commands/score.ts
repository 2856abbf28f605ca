import path from 'node:path';
import { Command } from 'commander';
import { formatCount } from '../../../core/analysis/format';
import { InputError, quote } from '../../../core/input-error';
import { wordKeysIn } from '../../../core/registry/scenarios';
import type { AnswerLine } from '../../../core/runner/evaluation/truth/answers/answer-line';
import { plugInSettings } from '../../../core/runner/model/plug-in-settings';
import { groundTruthOf } from '../../../core/runner/report/results';
import { missingAnswerCaveats } from '../../../core/runner/report/scorer-views';
import type { RunnerSummary } from '../../../core/runner/report/summary';
import { checkSetting, isParamKey, parseAssignment } from '../../../core/session/config';
import { runName, runsOf } from '../../../core/sweep/grid';
import { completeAnalysis } from '../../analysis';
import { renderReport } from '../../documents';
import { isSweepFolder } from '../../library/sweeps';
import { openScorers, type ScorerFiles } from '../../plug-ins/scorers';
import { type FlaggedSession, importFlags } from '../../scoring/import-flags';
import { type ScoreRequest, scoreSession } from '../../scoring/score-session';
import { exists } from '../../storage/files';
import { openLog, type ReducedLog, reduceLog } from '../../storage/log-reader';
import { readNotes } from '../../storage/notes';
import { besideLog, findLog, logIn, REPORT_FILE } from '../../storage/session-folder';
import { openSweep, runFolder, type Sweep } from '../../sweep/folder';
import { gatherSweep } from '../../sweep/gather';
import { listFinished } from '../../sweep/read';
import { addScorerOptions, collect } from '../options';
import { checkReportTarget, saveReport } from '../report-file';
import { scoresText } from '../summary-text';
import { sweepJson, sweepText } from '../sweep-text';
import { EXIT, examples, type Terminal } from '../terminal';

const TIMEOUT_KEY = 'generator.timeout';

interface ScoreOptions extends ScorerFiles {
  flags?: string;
  set?: string[];
}

/** A session, or a sweep with its finished runs. */
interface Target {
  sweep: Sweep | null;
  runs: Pick<FlaggedSession, 'log' | 'cell'>[];
}

async function openTarget(given: string, terminal: Terminal): Promise<Target> {
  if (!(await isSweepFolder(given)) || (await exists(logIn(given))))
    return { sweep: null, runs: [{ log: await findLog(given) }] };
  const sweep = await openSweep(given);
  const finished = await listFinished(sweep);
  const runs: Target['runs'] = [];
  for (const run of runsOf(sweep.plan).filter((one) => finished.has(runName(one)))) {
    const log = logIn(runFolder(sweep, run));
    if (await exists(log)) runs.push({ log, cell: run.cell.number });
    else terminal.warn(`${log} is missing, so that run cannot be scored.`);
  }
  if (runs.length === 0)
    throw new InputError(`${given}: found no finished run with a log, so there is nothing to score.`);
  return { sweep, runs };
}

/** The same session or sweep may be named twice. Each must be a runner's, which is checked before anything is stored. */
async function openTargets(given: readonly string[], terminal: Terminal): Promise<Target[]> {
  const targets = new Map<string, Target>();
  for (const name of given) {
    const target = await openTarget(name, terminal);
    const { header } = await openLog(target.runs[0].log);
    if (header.scenario !== 'runner')
      throw new InputError(
        `${name}: found scenario ${quote(header.scenario)}, expected runner: only it has stretches and tiles.`,
      );
    targets.set(path.resolve(target.sweep?.folder ?? target.runs[0].log), target);
  }
  return [...targets.values()];
}

async function readRequest(options: ScoreOptions): Promise<ScoreRequest & { timeoutSeconds?: number }> {
  const assignments = (content: unknown) =>
    (options.set ?? []).map((text) => parseAssignment(text, wordKeysIn(content)));
  const other = assignments(null).find(([key]) => key !== TIMEOUT_KEY && !isParamKey(key));
  if (other)
    throw new InputError(
      `--set: found ${quote(other[0])}, expected a detector's or metric's parameter. A stored session's other settings cannot be changed.`,
    );
  const timeoutSeconds = Object.fromEntries(assignments(null))[TIMEOUT_KEY] as number | undefined;
  if (timeoutSeconds !== undefined) checkSetting(plugInSettings({}), TIMEOUT_KEY, timeoutSeconds);
  const scorers = await openScorers(options, timeoutSeconds);
  for (const [key, value] of assignments(scorers)) checkSetting(plugInSettings(scorers), key, value);
  return { scorers, overrides: Object.fromEntries(assignments(scorers)), timeoutSeconds };
}

async function readFlags(
  file: string,
  targets: readonly Target[],
  request: ScoreRequest,
  terminal: Terminal,
): Promise<Map<string, AnswerLine[]>> {
  const sessions: FlaggedSession[] = [];
  for (const run of targets.flatMap(({ runs }) => runs)) {
    const { header, results } = await reduceLog(run.log, { onProgress: terminal.onProgress });
    const stretches = groundTruthOf(results)
      ?.stretches()
      .map(({ stretch }) => [stretch.id, stretch.zEnd] as const);
    sessions.push({ ...run, sessionId: header.sessionId, seed: header.seed, stretches: new Map(stretches) });
  }
  const { lines, warnings } = await importFlags(file, sessions);
  const names = lines.get(sessions[0].log)?.map(({ scorer }) => scorer.name);
  const shared = request.scorers.detectors?.find(({ name }) => names?.includes(name));
  if (shared)
    throw new InputError(
      `Found two detectors named ${quote(shared.name)} (${shared.file} and ${file}), expected a different name for each.`,
    );
  for (const warning of warnings) terminal.warn(warning);
  return lines;
}

/** A report that is beside the log is written again, so that it does not lack the new results. */
async function finishSession(
  { results }: ReducedLog,
  log: string,
  terminal: Terminal,
): Promise<{ json: object; text: string }> {
  await completeAnalysis(results, log, { onProgress: terminal.onProgress });
  const report = besideLog(log, REPORT_FILE);
  const hasReport = await exists(report);
  if (hasReport) {
    await checkReportTarget(report);
    await saveReport(report, await renderReport(results, await readNotes(log), terminal.onProgress));
  }
  const { sessionId, digest, scoreboard, measures, scorers } = results.summary() as RunnerSummary;
  return {
    json: { log: path.resolve(log), sessionId, digest, scoreboard, measures, scorers },
    text: [
      path.dirname(log),
      scoresText(results),
      ...missingAnswerCaveats(scorers),
      ...(hasReport ? [`Wrote ${report}`] : []),
    ].join('\n\n'),
  };
}

async function finishSweep(sweep: Sweep, terminal: Terminal): Promise<{ json: object; text: string }> {
  const results = await gatherSweep(sweep, terminal.onProgress);
  for (const warning of results.warnings) terminal.warn(warning);
  return {
    json: { folder: path.resolve(sweep.folder), ...sweepJson(sweep, results), warnings: results.warnings },
    text: sweepText(sweep, results),
  };
}

async function score(given: string[], options: ScoreOptions, terminal: Terminal): Promise<void> {
  if (!options.detector && !options.metric && options.flags === undefined) {
    throw new InputError('Found nothing to score with, expected --detector, --metric or --flags.');
  }
  const targets = await openTargets(given, terminal);
  const { timeoutSeconds, ...request } = await readRequest(options);
  const flags = options.flags === undefined ? null : await readFlags(options.flags, targets, request, terminal);
  const json = { sessions: [] as object[], sweeps: [] as object[], errors: [] as string[] };
  const texts: string[] = [];
  const replaced: string[] = [];
  for (const { sweep, runs } of targets) {
    for (const [i, { log }] of runs.entries()) {
      const onProgress: Terminal['onProgress'] = sweep
        ? () => terminal.onProgress({ label: `Scoring ${formatCount(runs.length, 'run')}`, fraction: i / runs.length })
        : terminal.onProgress;
      const reduced = await reduceLog(log, { onProgress });
      const outcome = await scoreSession(reduced, log, request, { onProgress, timeoutSeconds }, flags?.get(log));
      const errors = outcome.errors.map((error) => `${path.dirname(log)}: ${error}`);
      for (const error of errors) terminal.note(`Error: ${error}`);
      json.errors.push(...errors);
      replaced.push(...outcome.replaced.map(({ kind, name }) => `${kind} ${name}`));
      if (i < runs.length - 1) continue;
      const finished = await (sweep ? finishSweep(sweep, terminal) : finishSession(reduced, log, terminal));
      json[sweep ? 'sweeps' : 'sessions'].push(finished.json);
      texts.push(finished.text);
    }
  }
  for (const name of new Set(replaced))
    terminal.note(`The ${name} had answers from other code or parameters. They are kept, but no longer count.`);
  terminal.print(json, texts.join('\n\n'), json.errors.length > 0 ? EXIT.badInput : EXIT.done);
}

export function scoreCommand(terminal: Terminal): Command {
  return addScorerOptions(new Command('score'))
    .description('add detectors, metrics or flags to stored sessions and sweeps, without running them again')
    .argument('<session...>', "sessions' folders or logs, or sweeps' folders")
    .option(
      '--flags <csv>',
      'flags or scores worked out elsewhere: the stretches.csv of "export", with a column named flag',
    )
    .option('--set <key=value>', 'a parameter, such as detectors.tall.height=3; repeatable', collect)
    .addHelpText(
      'after',
      examples(
        'score runs/baseline --detector reach --detector tall.py',
        'score density-sweep --metric gaps.py',
        'score runs/baseline --flags classifier.csv',
      ),
    )
    .action((given: string[], options: ScoreOptions) => score(given, options, terminal));
}
