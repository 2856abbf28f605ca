import { Command, Option } from 'commander';
import { formatSpan } from '../../../core/analysis/format';
import { InputError, quote } from '../../../core/input-error';
import type { CheckRequest, CourseCheck } from '../../../core/runner/evaluation/check/check-course';
import type { RunnerContent } from '../../../core/runner/model/content';
import type { RunnerConfig } from '../../../core/runner/model/settings';
import type { Verdict } from '../../../core/runner/oracle/verdict';
import { verdictsOf } from '../../../core/runner/report/oracle-views';
import { COURSE_FORMAT_NAMES } from '../../../formats/course-file';
import { listCourseFiles, openCourse } from '../../content/files';
import { systemClock } from '../../installation';
import { addSettingsOptions, catalogueOption, resolveSettings, type SettingsOptions } from '../options';
import { EXIT, examples, formatColumns, type Terminal } from '../terminal';

/** For each choice of --fail-on, the track verdicts that fail the check. */
const FAILING: Record<string, Verdict[]> = { impassable: ['impassable'], undecided: ['impassable', 'undecided'] };

interface CheckOptions extends SettingsOptions {
  failOn?: string;
  catalogue?: string;
}

type Entry = { file: string } & ({ check: CourseCheck; error: null } | { check: null; error: string });

async function checkFile(file: string, settings: Omit<CheckRequest, 'course'>, terminal: Terminal): Promise<Entry> {
  const { checkCourse } = await import('../../../core/runner/evaluation/check/check-course');
  try {
    const course = await openCourse(file, settings.catalogue);
    const check = await checkCourse({ ...settings, course }, systemClock, (stage, fraction) =>
      terminal.onProgress({ label: `Checking ${file}: ${stage}`, fraction }),
    );
    return { file, check, error: null };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    terminal.note(`Error: ${error.message}`);
    return { file, check: null, error: error.message };
  }
}

function entryJson({ file, error, check }: Entry): object {
  if (!check) return { file, error, flaggedBy: null, corridor: null, track: null, stretches: null };
  const stretches = check.stretches.map((finding) => {
    const { id, zStart, zEnd } = finding.stretch;
    const { corridor, track } = verdictsOf(finding);
    return { id, zStart, zEnd, flaggedBy: finding.flaggedBy, corridor, track };
  });
  return { file, error, ...check, stretches };
}

function entryText({ file, check }: Entry): string {
  if (!check) return `${file}: not checked`;
  const heading = `${file}: corridor ${check.corridor}, track ${check.track}`;
  if (check.stretches.length === 0) return `${heading}\n  No obstacle or gap.`;
  const rows = check.stretches.map((finding) => {
    const { id, corridor, track } = verdictsOf(finding);
    const place = formatSpan([finding.stretch.zStart, finding.stretch.zEnd], 'm', 1);
    return [id, place, `${corridor}`, `${track}`, finding.flaggedBy.join(', ') || 'none'];
  });
  return `${heading}\n${formatColumns([['Stretch', 'At', 'Corridor', 'Track', 'Flagged by'], ...rows])}`;
}

async function check(given: string[], options: CheckOptions, terminal: Terminal): Promise<void> {
  const files = await listCourseFiles(given, [options.config, options.catalogue]);
  const { config, content } = await resolveSettings(options, terminal);
  if (config.scenario !== 'runner') {
    throw new InputError(`Found scenario ${quote(config.scenario)}, expected runner: only it has courses to check.`);
  }
  const settings = { config: config as RunnerConfig, catalogue: (content as RunnerContent).catalogue };
  const entries: Entry[] = [];
  for (const file of files) entries.push(await checkFile(file, settings, terminal));
  const failing = options.failOn ? FAILING[options.failOn] : [];
  const failed = entries.filter((entry) => entry.check && failing.includes(entry.check.track));
  const isBad = entries.some((entry) => entry.error !== null);
  terminal.print(
    { courses: entries.map(entryJson) },
    entries.map(entryText).join('\n\n'),
    isBad ? EXIT.badInput : failed.length > 0 ? EXIT.checkFailed : EXIT.done,
  );
  if (failed.length > 0) terminal.note(`Failed on the track scope: ${failed.map((entry) => entry.file).join(', ')}`);
}

export function checkCommand(terminal: Terminal): Command {
  return addSettingsOptions(new Command('check'))
    .description('run every detector and the oracle over whole courses, with no player and no removal')
    .argument('<course...>', `courses in ${COURSE_FORMAT_NAMES}, or folders of them`)
    .addOption(catalogueOption())
    .addOption(
      new Option(
        '--fail-on <verdict>',
        'exit with 1 if any stretch has this verdict, or a worse one, for the whole track',
      ).choices(Object.keys(FAILING)),
    )
    .addHelpText(
      'after',
      examples(
        'check level.json',
        'check levels --fail-on impassable',
        'check level.json --set player.jumpSpeed=9 --json',
      ),
    )
    .action((files: string[], options: CheckOptions) => check(files, options, terminal));
}
