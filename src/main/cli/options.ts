// Options and arguments that several commands share.

import { Argument, type Command, Option } from 'commander';
import { InputError, parseOrExplain, quote } from '../../core/input-error';
import { parseNumber } from '../../core/parse-number';
import { PRESETS, resolveConfig } from '../../core/registry/presets';
import { scenarioNamed, wordKeysIn } from '../../core/registry/scenarios';
import { type RunnerContent, runnerContentSchema } from '../../core/runner/model/content';
import { generatorTimeout } from '../../core/runner/model/settings/generator';
import { parseTables } from '../../core/scenery/read-tables';
import { type Overrides, parseAssignment } from '../../core/session/config';
import type { Limits, SessionPlan } from '../../core/session/header';
import type { Config } from '../../core/session/settings';
import { readConfig } from '../../formats/config-file';
import { COURSE_FORMAT_NAMES } from '../../formats/course-file';
import { FORWARD_AXES } from '../../formats/courses/course-format';
import { type ContentFiles, openContent } from '../content/files';
import { openScorers, type ScorerFiles } from '../plug-ins/scorers';
import { readUserBytes, readUserJson } from '../storage/files';
import type { Terminal } from './terminal';

export function sessionArgument(): Argument {
  return new Argument('<session>', "a session's folder, or its session.jsonl");
}

/** Makes a parser for an option's value. `expected` completes "expected …". */
function numberOption(flag: string, expected: string, isValid: (value: number) => boolean): (text: string) => number {
  return (text) => {
    const value = parseNumber(text);
    if (isValid(value)) return value;
    throw new InputError(`${flag}: found ${quote(text)}, expected ${expected}.`);
  };
}

export function positiveOption(flag: string, unit: string): (text: string) => number {
  return numberOption(flag, `a number of ${unit} above 0`, (value) => value > 0);
}

export function wholeNumberOption(flag: string, min: number, max: number): (text: string) => number {
  const isValid = (value: number): boolean => Number.isInteger(value) && value >= min && value <= max;
  return numberOption(flag, `a whole number from ${min} to ${max}`, isValid);
}

/** The parser of an option that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export interface SettingsOptions {
  preset?: string;
  config?: string;
  set?: string[];
}

export function addSettingsOptions(command: Command): Command {
  return command
    .option('--preset <name>', `settings to start from: ${[...PRESETS.keys()].join(', ')}`)
    .option('--config <file>', 'a JSON or YAML file of settings that override the preset')
    .option(
      '--set <key=value>',
      'one setting, which overrides both; repeatable (the keys are in docs/settings.md)',
      collect,
    );
}

/** The preset is null if neither the options nor the file name one. */
async function readConfigFile(options: SettingsOptions, terminal: Terminal): Promise<[string | null, Overrides]> {
  const { preset: given = null, config: fileName } = options;
  // The preset is checked alone first, so that a misspelt --preset is not blamed on the file.
  resolveConfig(given ?? 'default');
  if (fileName === undefined) return [given, {}];
  const { preset = given, settings } = readConfig(await readUserBytes(fileName), fileName, given ?? 'default');
  if (given && preset !== given) terminal.warn(`${fileName} names the preset ${preset}, which replaces ${given}.`);
  return [preset, settings];
}

/** `layersFor` returns the overrides in order: the config file, then each --set, parsed for the given content. */
export async function readOverrides(
  options: SettingsOptions,
  terminal: Terminal,
): Promise<{ preset: string | null; layersFor(content: unknown): Overrides[] }> {
  const [preset, fromFile] = await readConfigFile(options, terminal);
  const layersFor = (content: unknown): Overrides[] => [
    fromFile,
    ...(options.set ?? []).map((text) => Object.fromEntries([parseAssignment(text, wordKeysIn(content))])),
  ];
  return { preset, layersFor };
}

export interface ContentOptions extends ContentFiles, ScorerFiles {
  scenery?: string;
}

export function generatorOption(): Option {
  return new Option(
    '--generator <file>',
    'make tiles with your own plug-in (JavaScript, Python or a manifest), which runs with your permissions',
  );
}

export function addScorerOptions(command: Command): Command {
  return command
    .option('--detector <file>', 'also score your own detector, or the built-in "reach"; repeatable', collect)
    .option('--metric <file>', 'also measure each tile with your own metric; repeatable', collect);
}

export function catalogueOption(): Option {
  return new Option('--catalogue <file>', 'your own prefabs and glTF models, instead of the built-in ones');
}

export function addLevelOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--forward <axis>', 'the direction of travel in a glTF level without start and goal nodes').choices(
        FORWARD_AXES,
      ),
    )
    .option('--legend <file>', "the characters of tile text, in the Video Game Level Corpus's JSON form");
}

/** The preset that suits the content's course, such as `platformer` for tile text. */
export function presetFor(content: unknown): string | undefined {
  const source = (content as Partial<RunnerContent> | null)?.source;
  return source?.kind === 'course' ? source.course.preset : undefined;
}

export function addContentOptions(command: Command): Command {
  addLevelOptions(command)
    .option('--course <file>', `run a fixed course (${COURSE_FORMAT_NAMES}) to its end, instead of generated terrain`)
    .addOption(generatorOption())
    .addOption(catalogueOption())
    .option('--scenery <file>', 'your own tables of lanes, items, materials and areas');
  return addScorerOptions(command);
}

export function hasContentOption(options: ContentOptions): boolean {
  const { course, generator, detector, metric, catalogue, scenery } = options;
  return (course ?? generator ?? detector ?? metric ?? catalogue ?? scenery) !== undefined;
}

/** Reads the content files that the options name. The rest comes from `base`. */
export async function readContent(
  options: ContentOptions,
  terminal: Terminal,
  config: Config,
  base: unknown = scenarioNamed(config.scenario).defaultContent(),
): Promise<unknown> {
  const { scenery: file, ...track } = options;
  const hasTrack = hasContentOption(track);
  if (hasTrack && config.scenario !== 'runner') {
    throw new InputError(
      `Found scenario ${quote(config.scenario)}, expected runner with --course, --generator, --detector, --metric or --catalogue.`,
    );
  }
  let content = base;
  if (hasTrack) {
    const [earlier, timeout] = [
      parseOrExplain(runnerContentSchema, base, "The plan's content"),
      generatorTimeout(config),
    ];
    content = {
      ...(await openContent(track, terminal.warn, earlier, timeout)),
      ...(await openScorers(track, timeout)),
    };
  }
  if (file === undefined) return content;
  return { ...(content as object), scenery: parseTables(await readUserJson(file), file) };
}

const DEFAULT_METRES = 2000;

export interface LimitOptions {
  distance?: number;
  duration?: number;
}

export function addLimitOptions(command: Command): Command {
  return command
    .option(
      '--distance <m>',
      `stop after this many metres (default with no other limit: ${DEFAULT_METRES})`,
      positiveOption('--distance', 'metres'),
    )
    .option('--duration <s>', 'stop after this many simulated seconds', positiveOption('--duration', 'seconds'));
}

export function limitsOf(options: LimitOptions & ContentOptions): Limits {
  const { distance = null, duration = null, course } = options;
  const isEndless = distance === null && duration === null && course === undefined;
  return { distance: isEndless ? DEFAULT_METRES : distance, duration };
}

export type Settings = Pick<SessionPlan, 'preset' | 'config' | 'content'>;

/**
 * The preset, then the config file, then each --set. Prints a warning for settings that work badly together.
 * `withDefaultPreset` gives the settings for a course that suggests a preset, which applies only if the user chose none.
 */
export async function readSettings(
  options: SettingsOptions & ContentOptions,
  terminal: Terminal,
): Promise<{ settings: Settings; withDefaultPreset(suggested?: string): Settings }> {
  const { preset: chosen, layersFor } = await readOverrides(options, terminal);
  const content = await readContent(options, terminal, resolveConfig(chosen ?? 'default', ...layersFor(null)));
  function withDefaultPreset(suggested?: string): Settings {
    const preset = chosen ?? suggested ?? 'default';
    return { preset, config: resolveConfig(preset, ...layersFor(content)), content };
  }
  const settings = withDefaultPreset(presetFor(content));
  for (const warning of scenarioNamed(settings.config.scenario).review(settings.config, content))
    terminal.warn(warning);
  return { settings, withDefaultPreset };
}

export async function resolveSettings(
  options: SettingsOptions & ContentOptions,
  terminal: Terminal,
): Promise<Settings> {
  return (await readSettings(options, terminal)).settings;
}
