// The settings that a session's plug-ins declare, and the check of the values given for them.
import { InputError, quote, suggestion } from '../../input-error';
import { checkSetting, flattenOverrides, isParamKey } from '../../session/config';
import type { SettingGroups } from '../../session/settings';
import { plugInsIn, type RunnerContent, scorersIn } from './content';
import { PLUG_IN_KINDS, type PlugInKind, paramPrefix, paramSettings, SETTING_GROUPS } from './plug-in-info';
import type { RunnerConfig } from './settings';
import { GENERATOR_SETTINGS } from './settings/generator';

/** The group `generator`, and the groups `detectors` and `metrics` if they hold anything. */
export function plugInSettings(content: Partial<RunnerContent> | undefined): SettingGroups {
  const groups: SettingGroups = { generator: {} };
  for (const { kind, info } of plugInsIn(content)) {
    const group = SETTING_GROUPS[kind];
    for (const [key, setting] of paramSettings(kind, info)) {
      groups[group] = { ...groups[group], [key.slice(group.length + 1)]: setting };
    }
  }
  return { ...groups, generator: { ...groups.generator, ...GENERATOR_SETTINGS.generator } };
}

/** Results are stored by name, so two scorers of one kind cannot share one. */
export function refuseSharedNames(content: Partial<RunnerContent>): void {
  const files = new Map<string, string>();
  for (const { kind, info } of scorersIn(content)) {
    const [key, file] = [paramPrefix(kind, info), info.file ?? info.name];
    if (files.has(key)) {
      throw new InputError(
        `Found two ${kind}s named ${quote(info.name)} (${files.get(key)} and ${file}), expected a different name for each.`,
      );
    }
    files.set(key, file);
  }
}

function unknownOwner(key: string, kind: PlugInKind, content: RunnerContent): InputError {
  const names = scorersIn(content).flatMap((scorer) => (scorer.kind === kind ? scorer.info.name : []));
  if (names.length === 0) {
    return new InputError(`Setting ${key} is a ${kind}'s parameter, but no ${kind} was given (--${kind} FILE).`);
  }
  const expected = `${SETTING_GROUPS[kind]}.NAME.PARAMETER, where NAME is ${names.join(' or ')}`;
  return new InputError(`Unknown setting ${quote(key)}, expected ${expected}.`);
}

/** Throws unless every parameter in `config` is declared by one of the content's plug-ins, and suits it. */
export function checkPlugIns(config: RunnerConfig, content: RunnerContent): void {
  refuseSharedNames(content);
  const owners = [...plugInsIn(content), ...scorersIn(content)];
  for (const [key, value] of flattenOverrides(config).filter(([key]) => isParamKey(key))) {
    const kind = PLUG_IN_KINDS.find((known) => key.startsWith(SETTING_GROUPS[known])) as PlugInKind;
    const info = owners.find((owner) => key.startsWith(paramPrefix(owner.kind, owner.info)))?.info;
    if (!info) throw unknownOwner(key, kind, content);
    const [name, names] = [key.slice(paramPrefix(kind, info).length), Object.keys(info.params)];
    if (!names.includes(name)) {
      throw new InputError(
        `Unknown setting ${quote(key)}: ${info.file ?? info.name} declares ${names.join(', ') || 'no parameters'}.${suggestion(name, names)}`,
      );
    }
    checkSetting(plugInSettings(content), key, value);
  }
}
