import { Command, Option } from 'commander';
import { MAX_JOBS } from '../../../bridge/calls/sweeps';
import { formatCount, formatNames } from '../../../core/analysis/format';
import { InputError, quote } from '../../../core/input-error';
import { type CheckRequest, checkInSteps } from '../../../core/runner/evaluation/check/check-course';
import { scoreCourse } from '../../../core/runner/evaluation/check/score-course';
import type { ScorerChoice } from '../../../core/runner/evaluation/truth/answers/answer-store';
import type { RunnerContent } from '../../../core/runner/model/content';
import { courseExtent } from '../../../core/runner/model/course';
import type { RunnerConfig } from '../../../core/runner/model/settings';
import type { Verdict } from '../../../core/runner/oracle/verdict';
import { explainRuling } from '../../../core/runner/report/ruling-text';
import { scorerErrors } from '../../../core/runner/report/scorer-views';
import { COURSE_FORMAT_NAMES } from '../../../formats/course-file';
import { createCheckPool } from '../../check-pool';
import { type LevelFlags, listCourseFiles, openCourse, openLevelOptions } from '../../content/files';
import { APP_VERSION, systemClock } from '../../installation';
import type { ScorerFiles } from '../../plug-ins/scorers';
import { scorerStarter } from '../../scoring/answers';
import { defaultJobs } from '../../sweep/pool';
import { isSmallCourse, tuneV8 } from '../../v8-flags';
import { checkFilesIn, prepareCheckFolder, writeCheckFiles } from '../check-files';
import { type CheckEntry, entryJson, entryText, warningsOf } from '../check-output';
import {
  addLevelOptions,
  addScorerOptions,
  addSettingsOptions,
  catalogueOption,
  positiveOption,
  readSettings,
  type SettingsOptions,
  wholeNumberOption,
} from '../options';
import { EXIT, examples, type Terminal } from '../terminal';

/** For each choice of --fail-on, the track verdicts that fail the check. */
const FAILING: Record<string, Verdict[]> = { impassable: ['impassable'], undecided: ['impassable', 'undecided'] };

interface CheckOptions extends SettingsOptions, LevelFlags, ScorerFiles {
  failOn?: string;
  catalogue?: string;
  jobs?: number;
  timeLimit?: number;
  out?: string;
}

type Request = CheckRequest & { preset: string };

/** In the order of `files`. No more courses are open at a time than there are jobs. */
async function checkFiles(
  files: readonly string[],
  open: (file: string) => Promise<Request>,
  { detectors, metrics }: ScorerChoice,
  { jobs = defaultJobs(), timeLimit, out }: CheckOptions,
  terminal: Terminal,
): Promise<CheckEntry[]> {
  const pool = createCheckPool(jobs, files.length, timeLimit);

  async function checkFile(file: string, place: number): Promise<CheckEntry> {
    const subject = files.length > 1 ? `${file} (${place + 1} of ${files.length})` : file;
    try {
      const request = await open(file);
      const run = pool.runnerFor(request.course, ({ label, fraction }) =>
        terminal.onProgress({ label: `Checking ${subject}: ${label}`, fraction }),
      );
      const scoring = { detectors, metrics, start: scorerStarter(), clock: systemClock, appVersion: APP_VERSION };
      const check = await scoreCourse(request, await checkInSteps(request, run), scoring);
      for (const error of scorerErrors(check.scorers)) terminal.note(`Error: ${file}: ${error}`);
      // A level's geometry is large, so it is kept only for the PDF.
      const result = out === undefined ? null : { ...request, check, warnings: warningsOf(check) };
      return { file, check, result, error: null };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      terminal.note(`Error: ${error.message}`);
      return { file, check: null, result: null, error: error.message };
    }
  }

  const entries: CheckEntry[] = [];
  const remaining = files.entries();
  async function work(): Promise<void> {
    for (const [place, file] of remaining) entries[place] = await checkFile(file, place);
  }
  await Promise.all(Array.from({ length: jobs }, work)).finally(pool.dispose);
  return entries;
}

/** A gate that lets undecided courses through must not do so in silence. */
function warnOfUndecided(entries: readonly CheckEntry[], terminal: Terminal): void {
  const lines = entries.flatMap(({ file, check }) =>
    check?.track === 'undecided' ? `  ${file}: ${explainRuling(check.rulings.track)}` : [],
  );
  if (lines.length === 0) return;
  const heading = `${formatCount(lines.length, 'course')} UNDECIDED on the track scope, and so perhaps unplayable:`;
  terminal.warn([heading, ...lines, 'Use --fail-on undecided to fail on such courses.'].join('\n'));
}

async function check(given: string[], options: CheckOptions, terminal: Terminal): Promise<void> {
  const { out } = options;
  const written = out === undefined ? null : checkFilesIn(out);
  const levelOptions = await openLevelOptions(options);
  const files = await listCourseFiles(
    given,
    [
      options.config,
      options.catalogue,
      options.legend,
      written?.csv,
      written?.difficulty,
      ...(options.detector ?? []),
      ...(options.metric ?? []),
    ],
    levelOptions,
  );
  const { settings, withDefaultPreset } = await readSettings(options, terminal);
  const { config, content } = settings;
  if (config.scenario !== 'runner') {
    throw new InputError(`Found scenario ${quote(config.scenario)}, expected runner: only it has courses to check.`);
  }
  async function open(file: string): Promise<Request> {
    const opened = await openCourse(file, (content as RunnerContent).catalogue, levelOptions);
    const { course } = opened;
    if (files.length === 1 && isSmallCourse(course.obstacles.length, courseExtent(course, 'z'))) tuneV8('short');
    const used = withDefaultPreset(course.preset);
    return { ...opened, preset: used.preset, config: used.config as RunnerConfig };
  }
  const hasDifficulty = (config as RunnerConfig).difficulty.enabled;
  if (out !== undefined) await prepareCheckFolder(out, hasDifficulty);
  const entries = await checkFiles(files, open, content as RunnerContent, options, terminal);
  if (out !== undefined) await writeCheckFiles(entries, out);
  const failing = options.failOn ? FAILING[options.failOn] : [];
  const failed = entries.filter((entry) => entry.check && failing.includes(entry.check.track));
  terminal.print(
    { courses: entries.map(entryJson) },
    entries.map(entryText).join('\n\n'),
    entries.some(({ error, check }) => error !== null || scorerErrors(check?.scorers).length > 0)
      ? EXIT.badInput
      : failed.length > 0
        ? EXIT.checkFailed
        : EXIT.done,
  );
  if (failed.length > 0) terminal.note(`Failed on the track scope: ${failed.map((entry) => entry.file).join(', ')}`);
  if (!failing.includes('undecided')) warnOfUndecided(entries, terminal);
  if (written)
    terminal.note(`Wrote ${formatNames([written.pdf, written.csv, ...(hasDifficulty ? [written.difficulty] : [])])}`);
}

export function checkCommand(terminal: Terminal): Command {
  return addScorerOptions(addLevelOptions(addSettingsOptions(new Command('check'))))
    .description('run every detector and the oracle over whole courses, with no player and no removal')
    .argument('<course...>', `courses in ${COURSE_FORMAT_NAMES}, or folders of them`)
    .addOption(catalogueOption())
    .addOption(
      new Option(
        '--fail-on <verdict>',
        'exit with 1 if any course has this verdict, or a worse one, for the whole track',
      ).choices(Object.keys(FAILING)),
    )
    .option('--out <dir>', 'write report.pdf, with a picture of each course, and verdicts.csv there')
    .option('--jobs <n>', 'threads to use (default: one for each core)', wholeNumberOption('--jobs', 1, MAX_JOBS))
    .option(
      '--time-limit <seconds>',
      'for each course; what is not judged by then is undecided',
      positiveOption('--time-limit', 'seconds'),
    )
    .addHelpText(
      'after',
      examples(
        'check level.json',
        'check levels --out results',
        'check levels --fail-on undecided --time-limit 60',
        'check level.json --set player.jumpSpeed=9 --json',
      ),
    )
    .action((files: string[], options: CheckOptions) => check(files, options, terminal));
}
