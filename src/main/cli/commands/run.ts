import path from 'node:path';
import { Command } from 'commander';
import { InputError } from '../../../core/input-error';
import { createHeader } from '../../../core/registry/sessions';
import { scorerErrors } from '../../../core/runner/report/scorer-views';
import { readSetting } from '../../../core/session/config';
import { MAX_SEED, type SessionHeader } from '../../../core/session/header';
import { scorersOf } from '../../../core/sweep/scorers';
import { renderReport } from '../../documents';
import { recordSession } from '../../headless';
import { newOrigin } from '../../installation';
import { runOnAllCores } from '../../job-pool';
import { exists, withAdvice } from '../../storage/files';
import { folderNameFor, logIn, makeNewFolder, REPORT_FILE } from '../../storage/session-folder';
import { areShortSessions, tuneV8 } from '../../v8-flags';
import {
  addContentOptions,
  addLimitOptions,
  addSettingsOptions,
  type ContentOptions,
  type LimitOptions,
  limitsOf,
  resolveSettings,
  type SettingsOptions,
  wholeNumberOption,
} from '../options';
import { saveReport } from '../report-file';
import { summaryText } from '../summary-text';
import { EXIT, examples, stopSignal, type Terminal } from '../terminal';

interface RunOptions extends SettingsOptions, ContentOptions, LimitOptions {
  seed: number;
  out?: string;
  report: boolean;
}

async function planSession(options: RunOptions, terminal: Terminal): Promise<SessionHeader> {
  const settings = await resolveSettings(options, terminal);
  if (readSetting(settings.config, 'player.driver') === 'keyboard') {
    throw new InputError(
      'Setting player.driver: found "keyboard", expected autopilot or straight in an unattended run. To play, use "outrider open".',
    );
  }
  return createHeader({ ...settings, seed: options.seed, limits: limitsOf(options) }, newOrigin(null));
}

async function run(options: RunOptions, terminal: Terminal): Promise<void> {
  const header = await planSession(options, terminal);
  const folder = options.out ?? (await makeNewFolder('.', folderNameFor(header)));
  const report = options.report ? path.join(folder, REPORT_FILE) : null;
  // If the folder also holds a log, createLog refuses it with a better message.
  if (report && (await exists(report)) && !(await exists(logIn(folder)))) {
    throw new InputError(`${folder} already holds a ${REPORT_FILE}, which was left as it is. Choose another folder.`);
  }
  if (areShortSessions(header.limits)) tuneV8('short');
  const signal = stopSignal();
  const results = await recordSession(header, folder, {
    signal,
    onProgress: terminal.onProgress,
    runJobs: runOnAllCores,
  });
  if (report) {
    const pdf = await renderReport(results, {}, terminal.onProgress);
    await saveReport(report, pdf).catch(withAdvice('The session is complete, and "outrider report" writes its PDF.'));
  }
  const summary = results.summary();
  const errors = scorerErrors(scorersOf(summary));
  for (const error of errors) terminal.note(`Error: ${error}`);
  if (errors.length > 0) terminal.note('The session is complete, and "outrider score" can add the missing answers.');
  terminal.print(
    { ...summary, files: { log: path.resolve(logIn(folder)), report: report && path.resolve(report) } },
    `${summaryText(results)}\n\nWrote ${logIn(folder)}${report ? ` and ${report}` : ''}`,
    signal.aborted ? EXIT.stopped : errors.length > 0 ? EXIT.badInput : EXIT.done,
  );
}

export function runCommand(terminal: Terminal): Command {
  const command = addSettingsOptions(new Command('run'))
    .description('run an unattended session, and write its log and PDF')
    .option('--seed <n>', 'the seed of the world', wholeNumberOption('--seed', 0, MAX_SEED), 1);
  return addContentOptions(addLimitOptions(command))
    .option('--out <dir>', 'the folder to write (default: a new one in the current folder)')
    .option('--no-report', `do not write ${REPORT_FILE}`)
    .addHelpText(
      'after',
      examples(
        'run --seed 7 --distance 5000 --out runs/baseline',
        'run --preset dense --set aerial.removal=none --set "spawner.xRange=[-9,9]"',
        'run --generator gates.mjs --set generator.params.opening=1.5',
        'run --detector reach --detector tall.py --metric gaps.py',
        'run --course level.json --no-report --json',
      ),
    )
    .action((options: RunOptions) => run(options, terminal));
}
