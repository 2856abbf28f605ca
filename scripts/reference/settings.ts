// The presets and settings, from their declarations.
import { PRESETS } from '../../src/core/registry/presets';
import { SCENARIOS } from '../../src/core/registry/scenarios';
import { flattenOverrides } from '../../src/core/session/config';
import { listSettings, type Setting, type SettingOrigin } from '../../src/core/session/settings';
import { code, codeList, table } from './markdown';

/** docs/settings.md explains these marks. */
const ORIGIN_MARKS: Partial<Record<SettingOrigin, string>> = { paper: 'ᴾ', 'released-build': 'ᵁ' };

function valueText(value: unknown): string {
  if (typeof value === 'number') return String(Number(value.toPrecision(6)));
  return typeof value === 'string' && value !== '' ? value : JSON.stringify(value);
}

const assignment = ([key, value]: [string, unknown]): string => code(`${key}=${valueText(value)}`);

function allowedValues({ control, expected }: Setting): string {
  if ('min' in control) return `${control.min} to ${control.max} ${control.unit}`.trim();
  if (control.kind === 'choice') return codeList(control.choices);
  return control.kind === 'value' ? expected : '';
}

function settingItem([key, setting]: [string, Setting]): string {
  const notes = [allowedValues(setting), setting.live && '*live*'].filter(Boolean).join('; ');
  const mark = ORIGIN_MARKS[setting.origin] ?? '';
  return `- ${assignment([key, setting.default])}${mark}${notes && ` (${notes})`}: ${setting.help}`;
}

export function settingsReference(): string {
  const presets = [...PRESETS].map(([name, { description = '', preset, settings }]) => [
    code(name),
    description,
    [...(preset ? [`As ${code(preset)}`] : []), ...flattenOverrides(settings).map(assignment)].join(', '),
  ]);
  const scenarios = SCENARIOS.flatMap(({ name, settings }) => [
    `## The ${name}`,
    ...Object.entries(settings).map(
      ([group, members]) => `### ${group}\n\n${[...listSettings({ [group]: members })].map(settingItem).join('\n')}`,
    ),
  ]);
  return [table(['Preset', 'Purpose', 'Sets'], presets), ...scenarios].join('\n\n');
}
