import path from 'node:path';
import { Command } from 'commander';
import { InputError, quote } from '../../../core/input-error';
import { wordKeysIn } from '../../../core/registry/scenarios';
import { plugInSettings } from '../../../core/runner/model/plug-in-settings';
import { missingAnswerCaveats } from '../../../core/runner/report/scorer-views';
import type { RunnerSummary } from '../../../core/runner/report/summary';
import { checkSetting, isParamKey, parseAssignment } from '../../../core/session/config';
import { isSweepFolder } from '../../library/sweeps';
import { openScorers, type ScorerFiles } from '../../plug-ins/scorers';
import { refreshSession, type ScoreRequest } from '../../scoring/score-session';
import { openTarget, scoreTargets, type Target } from '../../scoring/score-targets';
import { exists, readUserBytes } from '../../storage/files';
import { findLog, logIn } from '../../storage/session-folder';
import { openSweep, type Sweep } from '../../sweep/folder';
import { gatherSweep } from '../../sweep/gather';
import { addScorerOptions, collect } from '../options';
import { scoresText } from '../summary-text';
import { sweepJson, sweepText } from '../sweep-text';
import { EXIT, examples, type Terminal } from '../terminal';

const TIMEOUT_KEY = 'generator.timeout';

interface ScoreOptions extends ScorerFiles {
  flags?: string[];
  set?: string[];
}

/** The same session or sweep may be named twice. */
async function openTargets(given: readonly string[], terminal: Terminal): Promise<Target[]> {
  const targets = new Map<string, Target>();
  for (const name of given) {
    const isSweep = (await isSweepFolder(name)) && !(await exists(logIn(name)));
    const target = await openTarget(isSweep ? await openSweep(name) : await findLog(name), terminal.warn);
    targets.set(path.resolve(target.sweep?.folder ?? target.runs[0].log), target);
  }
  return [...targets.values()];
}

async function readRequest(options: ScoreOptions): Promise<ScoreRequest> {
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
  const flags = await Promise.all(
    (options.flags ?? []).map(async (name) => ({ name, bytes: await readUserBytes(name) })),
  );
  return { scorers, overrides: Object.fromEntries(assignments(scorers)), timeoutSeconds, flags };
}

async function finishSession(log: string, terminal: Terminal): Promise<{ json: object; text: string }> {
  const { results, report } = await refreshSession(log, terminal.onProgress);
  const { sessionId, digest, scoreboard, measures, scorers } = results.summary() as RunnerSummary;
  return {
    json: { log: path.resolve(log), sessionId, digest, scoreboard, measures, scorers },
    text: [
      path.dirname(log),
      scoresText(results),
      ...missingAnswerCaveats(scorers),
      ...(report ? [`Wrote ${report}`] : []),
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
  if (!options.detector && !options.metric && !options.flags) {
    throw new InputError('Found nothing to score with, expected --detector, --metric or --flags.');
  }
  const targets = await openTargets(given, terminal);
  const { errors, notes } = await scoreTargets(targets, await readRequest(options), terminal);
  const json = { sessions: [] as object[], sweeps: [] as object[], errors };
  const texts: string[] = [];
  for (const { sweep, runs } of targets) {
    const finished = await (sweep ? finishSweep(sweep, terminal) : finishSession(runs[0].log, terminal));
    json[sweep ? 'sweeps' : 'sessions'].push(finished.json);
    texts.push(finished.text);
  }
  terminal.print(json, texts.join('\n\n'), errors.length > 0 ? EXIT.badInput : EXIT.done);
  for (const note of [...notes, ...errors.map((error) => `Error: ${error}`)]) terminal.note(note);
}

export function scoreCommand(terminal: Terminal): Command {
  return addScorerOptions(new Command('score'))
    .description('add detectors, metrics or flags to stored sessions and sweeps, without running them again')
    .argument('<session...>', "sessions' folders or logs, or sweeps' folders")
    .option(
      '--flags <csv>',
      'flags or scores worked out elsewhere: the stretches.csv of "export", with a column named flag; repeatable',
      collect,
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
