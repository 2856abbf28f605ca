// The parameters with which a stored session is scored. One that is not given keeps the value that the session was run
// with, as a sweep's cells need.
import path from 'node:path';
import { InputError } from '../../core/input-error';
import {
  type ChosenScorer,
  chosenScorers,
  type ScorerChoice,
} from '../../core/runner/evaluation/truth/answers/answer-store';
import { scorersIn } from '../../core/runner/model/content';
import { paramSettings } from '../../core/runner/model/plug-in-info';
import { type Overrides, readSetting, valueText, withSetting } from '../../core/session/config';
import type { Config, Setting } from '../../core/session/settings';
import { variesSetting } from '../../core/sweep/scorers';
import { APP_VERSION } from '../installation';
import { openLog } from '../storage/log-reader';
import type { Sweep } from '../sweep/folder';

export interface ScorersWithParams {
  scorers: ScorerChoice;
  /** Valid parameters, by dotted key. */
  overrides: Overrides;
}

function settingsOf(scorers: ScorerChoice): [key: string, setting: Setting][] {
  return scorersIn(scorers).flatMap(({ kind, info }) => paramSettings(kind, info));
}

export function withParams({ scorers, overrides }: ScorersWithParams, stored: Config): ChosenScorer[] {
  let config: Config = { scenario: stored.scenario };
  for (const [key] of settingsOf(scorers))
    config = withSetting(config, key, overrides[key] ?? readSetting(stored, key));
  return chosenScorers({ content: scorers, config, appVersion: APP_VERSION });
}

/** Throws if a session cannot be scored with its parameters. Returns a note on each that hides a plug-in's default. */
export async function checkParams(
  { sweep, runs }: { sweep: Sweep | null; runs: readonly { log: string }[] },
  { scorers, overrides }: ScorersWithParams,
): Promise<string[]> {
  const isVaried = (key: string): boolean => sweep !== null && variesSetting(sweep.plan, key);
  const fixed = Object.keys(overrides).find(isVaried);
  if (fixed) throw new InputError(`${sweep?.folder} varies ${fixed}, so one value cannot be given for all its cells.`);
  const kept = settingsOf(scorers).filter(([key]) => overrides[key] === undefined);
  const notes = new Set<string>();
  for (const { log } of kept.length > 0 ? runs : []) {
    const { config } = (await openLog(log)).header;
    for (const [key, setting] of kept) {
      const value = readSetting(config, key);
      if (value === undefined || value === setting.default) continue;
      const subject = `${sweep?.folder ?? path.dirname(log)} was run with ${key}=${valueText(value)}`;
      if (!setting.schema.safeParse(value).success) {
        const remedy = isVaried(key) ? 'Let it take that value again' : 'Set another value';
        throw new InputError(`${subject}, but the plug-in now expects ${setting.expected}. ${remedy}.`);
      }
      if (!isVaried(key))
        notes.add(`${subject}, and keeps that. To use the default of ${valueText(setting.default)}, set it.`);
    }
  }
  return [...notes];
}
