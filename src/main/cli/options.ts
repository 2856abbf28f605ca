// Options and arguments that several commands share.
import { Argument, type Command } from 'commander';
import { InputError, quote } from '../../core/input-error';
import { PRESETS, parseConfigFile, resolveConfig } from '../../core/presets';
import { builtInCatalogue, type RunnerContent, runnerContent } from '../../core/runner/content';
import { parseCourse } from '../../core/runner/world/course';
import { buildShapeLibrary } from '../../core/runner/world/shapes';
import { scenarioNamed } from '../../core/scenarios';
import { type Overrides, parseAssignment } from '../../core/session/config';
import type { SessionPlan } from '../../core/session/header';
import { readUserJson } from '../storage/files';
import type { Terminal } from './terminal';

export function sessionArgument(): Argument {
  return new Argument('<session>', "a session's folder, or its session.jsonl");
}

/** Makes a parser for an option's value. `expected` completes "expected …". */
export function numberOption(
  flag: string,
  expected: string,
  isValid: (value: number) => boolean,
): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? Number.NaN : Number(text);
    if (Number.isFinite(value) && isValid(value)) return value;
    throw new InputError(`${flag}: found ${quote(text)}, expected ${expected}.`);
  };
}

export function wholeNumberOption(flag: string, min: number, max: number): (text: string) => number {
  const isValid = (value: number): boolean => Number.isInteger(value) && value >= min && value <= max;
  return numberOption(flag, `a whole number from ${min} to ${max}`, isValid);
}

export interface SettingsOptions {
  preset?: string;
  config?: string;
  set?: string[];
}

export function addSettingsOptions(command: Command): Command {
  return command
    .option('--preset <name>', `settings to start from: ${[...PRESETS.keys()].join(', ')}`)
    .option('--config <file>', 'a JSON file of settings, laid over the preset')
    .option(
      '--set <key=value>',
      'one setting, laid over both; repeatable (the keys are in docs/settings.md)',
      (assignment, earlier: string[] = []) => [...earlier, assignment],
    );
}

async function readConfigFile(options: SettingsOptions, terminal: Terminal): Promise<[preset: string, Overrides]> {
  const { preset: given = 'default', config: fileName } = options;
  // Alone first, so that a misspelt --preset is not blamed on the file.
  resolveConfig(given);
  if (fileName === undefined) return [given, {}];
  const { preset = given, settings } = parseConfigFile(await readUserJson(fileName), fileName);
  try {
    resolveConfig(preset, settings);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${fileName}: ${error.message}`) : error;
  }
  if (options.preset && preset !== given)
    terminal.warn(`${fileName} names the preset ${preset}, which replaces ${given}.`);
  return [preset, settings];
}

async function readCourseContent(file: string): Promise<RunnerContent> {
  return runnerContent(parseCourse(await readUserJson(file), file, buildShapeLibrary(builtInCatalogue())));
}

/** The preset, then the config file, then each --set. Prints a warning for settings that work badly together. */
export async function resolveSettings(
  options: SettingsOptions & { course?: string },
  terminal: Terminal,
): Promise<Pick<SessionPlan, 'preset' | 'config' | 'content'>> {
  const [preset, fromFile] = await readConfigFile(options, terminal);
  const assignments = (options.set ?? []).map((text) => Object.fromEntries([parseAssignment(text)]));
  const config = resolveConfig(preset, fromFile, ...assignments);
  const scenario = scenarioNamed(config.scenario);
  const content = options.course === undefined ? scenario.defaultContent() : await readCourseContent(options.course);
  for (const warning of scenario.review(config, content)) terminal.warn(warning);
  return { preset, config, content };
}
