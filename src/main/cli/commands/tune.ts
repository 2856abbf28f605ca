import path from 'node:path';
import { Command } from 'commander';
import { MAX_JOBS } from '../../../bridge/calls/sweeps';
import { formatCount } from '../../../core/analysis/format';
import { InputError } from '../../../core/input-error';
import { shellWord } from '../../../core/shell-word';
import { codeFilesOf, MAX_SEEDS, type SweepPlan } from '../../../core/sweep/plan';
import { type CheckedTuning, checkTuning, typedGoalOf } from '../../../core/tuning/check';
import {
  answerTable,
  explanation,
  goalText,
  headline,
  measureOf,
  type PlannedTuning,
  readingText,
  seedsText,
  settingsText,
  tuningWarnings,
} from '../../../core/tuning/findings';
import { measuresIn } from '../../../core/tuning/goal';
import { latticeOf } from '../../../core/tuning/lattice';
import { meetsConstraints } from '../../../core/tuning/ranking';
import { answerOf, runsMade, type Step, type Tuning, trialsOf } from '../../../core/tuning/record';
import { maxRuns } from '../../../core/tuning/search';
import { systemClock } from '../../installation';
import { localStamp, makeNewFolder } from '../../storage/session-folder';
import { inSweep, openSweep, type Sweep } from '../../sweep/folder';
import { gatherSweep } from '../../sweep/gather';
import { runTuning } from '../../sweep/tune';
import { readTuning, startTuning } from '../../sweep/tuning-folder';
import { addContentOptions, addLimitOptions, addSettingsOptions, collect, wholeNumberOption } from '../options';
import { DEFAULT_SEEDS, type PlanOptions, resolvePlan } from '../sweep-plan';
import { EXIT, examples, formatColumns, stopSignal, type Terminal } from '../terminal';

interface TuneOptions extends PlanOptions {
  target?: string;
  require?: string[];
  tolerance?: string;
  jobs?: number;
}

/** Without --vary and --target, the goal is that of the tuning which --plan or --out names. */
async function resolveTuning(options: TuneOptions, terminal: Terminal): Promise<CheckedTuning> {
  const { vary, target, require, tolerance, ...others } = options;
  const source = options.plan === undefined ? options.out : path.dirname(options.plan);
  const saved = source !== undefined && !(vary && target) ? (await readTuning(source))?.goal : undefined;
  const earlier = saved && typedGoalOf(saved);
  const [ranges, wanted] = [vary ?? earlier?.ranges, target ?? earlier?.target];
  if (!ranges || wanted === undefined) {
    throw new InputError(
      `Found no ${ranges ? '--target' : '--vary'}, expected both, as in --vary spawner.density=0:100 --target metrics.objectsPerTile=12.`,
    );
  }
  const [plan] = await resolvePlan({ ...others, seeds: options.seeds ?? saved?.seeds }, terminal);
  return checkTuning(plan, {
    ranges,
    target: wanted,
    constraints: require ?? earlier?.constraints ?? [],
    tolerance: tolerance ?? earlier?.tolerance ?? null,
  });
}

function stepText(plan: SweepPlan, { goal }: Tuning, step: Step): string {
  const { measure } = goal.target;
  const name = step.isConfirmation ? `Trial ${step.trial} on new seeds (${seedsText(step)})` : `Trial ${step.trial}`;
  const broken = meetsConstraints(goal, step.readings) ? '' : ', breaks a constraint';
  return `${name}: ${settingsText(step)} gives ${readingText(measureOf(plan, measure), step.readings[measure])}${broken}`;
}

function tuningJson(sweep: Sweep, planned: PlannedTuning): object {
  const { tuning } = planned;
  const { goal, outcome } = tuning;
  const answer = answerOf(tuning);
  const file = (part: Parameters<typeof inSweep>[1]): string => path.resolve(inSweep(sweep, part));
  return {
    status: outcome?.status ?? 'stopped',
    met: outcome && outcome.status === 'met',
    settings: answer?.settings ?? null,
    estimate: answer?.readings[goal.target.measure] ?? null,
    estimates: answer && Object.fromEntries(measuresIn(goal).map((key) => [key, answer.readings[key]])),
    seeds: answer && { search: [1, answer.seeds[0] - 1], confirmation: answer.seeds },
    goal: { ...goal, tolerance: outcome?.tolerance ?? goal.tolerance },
    trials: trialsOf(tuning).length,
    runs: runsMade(tuning),
    gridRuns: latticeOf(goal.ranges).cells * goal.seeds,
    folder: path.resolve(sweep.folder),
    files: outcome && { report: file('report'), trials: file('trialsTable'), settings: file('settings') },
    warnings: tuningWarnings(planned),
  };
}

function tuningText(sweep: Sweep, planned: PlannedTuning): string {
  const { columns, rows } = answerTable(planned);
  const files = (['report', 'trialsTable', 'settings'] as const).map((part) => inSweep(sweep, part));
  return [
    `${headline(planned)}\n${explanation(planned)}`,
    formatColumns([columns.map(({ label }) => label), ...rows]),
    ...tuningWarnings(planned),
    `Wrote ${files[0]}, ${files[1]} and ${files[2]}\nTo open the answer in Run: outrider open ${shellWord(sweep.folder)}`,
  ].join('\n\n');
}

async function tune(options: TuneOptions, terminal: Terminal): Promise<void> {
  const checked = await resolveTuning(options, terminal);
  for (const warning of checked.warnings) terminal.warn(warning);
  const folder =
    options.out ?? (await makeNewFolder('.', `${localStamp(systemClock.wallClock()).slice(0, 10)}-tuning`));
  const { plan } = await startTuning(folder, checked);
  const found = (await readTuning(folder)) as Tuning;
  const code = codeFilesOf(plan);
  if (!found.outcome) {
    terminal.note(`${goalText(plan, found.goal)} At most ${formatCount(maxRuns(found.goal), 'run')} in ${folder}.`);
    if (code.length > 0) terminal.note(`Each run executes the code in ${code.join(', ')}.`);
  }

  const signal = stopSignal();
  const onStep = (step: Step): void => terminal.note(stepText(plan, found, step));
  const { onProgress } = terminal;
  const tuning = await runTuning(folder, found, { jobs: options.jobs, signal, onProgress, onStep }).catch((error) => {
    if (!signal.aborted) throw error;
    return readTuning(folder) as Promise<Tuning>;
  });
  const sweep = await openSweep(folder);
  const planned = { plan: sweep.plan, tuning };
  if (!tuning.outcome) {
    const text = `${headline(planned)}. To resume: outrider tune --out ${shellWord(folder)}`;
    return terminal.print(tuningJson(sweep, planned), text, EXIT.stopped);
  }

  // Every file is written atomically, so from here Ctrl-C may simply end the process.
  signal.addEventListener('abort', () => process.exit(EXIT.stopped));
  onProgress({ label: 'Writing the tables, charts and report', fraction: null });
  await gatherSweep(sweep);
  const exitCode = tuning.outcome.status === 'met' ? EXIT.done : EXIT.checkFailed;
  terminal.print(tuningJson(sweep, planned), tuningText(sweep, planned), exitCode);
}

export function tuneCommand(terminal: Terminal): Command {
  const command = addSettingsOptions(new Command('tune'))
    .description('search for settings at which a measure meets a target, and confirm them on new seeds')
    .option('--vary <key=low:high>', 'a numeric setting and its range, with an optional :step; repeatable', collect)
    .option('--target <measure=value>', "a sweep's measure, and a value, max or min")
    .option('--require <constraint>', 'such as "oracle.track.impassableShare<=0", in quotes; repeatable', collect)
    .option('--tolerance <amount>', "how near to the target's value is near enough (default: at most 1% of it)")
    .option(
      '--seeds <n>',
      `seeds for each trial, and for the confirmation (default: ${DEFAULT_SEEDS})`,
      wholeNumberOption('--seeds', 1, MAX_SEEDS),
    );
  return addContentOptions(addLimitOptions(command))
    .option('--name <text>', 'its title, in the report and the window')
    .option('--plan <file>', "a tuning's plan to repeat, or a sweep's whose fixed settings and content to use")
    .option('--out <dir>', 'the folder to write, or to resume (default: a new one in the current folder)')
    .option('--jobs <n>', 'runs at a time (default: one for each core)', wholeNumberOption('--jobs', 1, MAX_JOBS))
    .addHelpText(
      'after',
      examples(
        'tune --vary spawner.density=0:100 --target metrics.objectsPerTile=12 --distance 500 --out twelve',
        'tune --vary spawner.density=0:100 --target difficulty.successRate=min --require "oracle.track.passableShare>=1"',
        'tune --out twelve',
      ),
    )
    .action((options: TuneOptions) => tune(options, terminal));
}
