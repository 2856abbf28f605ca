// docs/settings.md, from the declarations of the settings and presets.
import { PRESETS } from '../../src/core/registry/presets';
import { SCENARIOS } from '../../src/core/registry/scenarios';
import { flattenOverrides } from '../../src/core/session/config';
import type { Scenario } from '../../src/core/session/scenario';
import type { SettingOrigin } from '../../src/core/session/settings';

const ORIGINS: Record<SettingOrigin, string> = {
  paper: 'Paper',
  'released-build': 'Build',
  outrider: 'Ours',
  generator: 'Generator',
};

const INTRODUCTION = `<!-- Written by "npm run docs" from the declarations in src/core. Edit those. -->

# Settings

A session starts from a preset. A [config file](formats.md#config-files) is laid over that, and each \`--set\` over both:

\`\`\`sh
outrider run --preset dense --config study.json --set spawner.density=40 --set "spawner.xRange=[-9,9]"
\`\`\`

A value is JSON or a bare word. +z is forward, +y is up and +x is the player's right; the ground's top is y = 0.
A *live* setting can change while a session runs in the window, and each change is logged.

**From** says where a default comes from: **Paper** is arXiv 2605.01783, **Build** is its author's public Unity build,
and **Ours** is Outrider's own choice.`;

const LIMITS = `## Limits

- The ranges above are checked one setting at a time. Settings that contradict each other are refused when a session starts, and those that work badly together get a warning.
- A setting that is not live keeps its value for the whole session.`;

function table(columns: string[], rows: string[][]): string {
  const lines = [columns, columns.map(() => '---'), ...rows];
  return lines.map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`).join('\n');
}

function valueText(value: unknown): string {
  if (typeof value === 'number') return String(Number(value.toPrecision(6)));
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function presetsSection(): string {
  const rows = [...PRESETS].map(([name, { description = '', preset, settings }]) => {
    const changes = flattenOverrides(settings).map(([key, value]) => `\`${key}=${valueText(value)}\``);
    return [
      `\`${name}\``,
      description,
      [...(preset ? [`those of \`${preset}\``] : []), ...changes].join(', ') || 'none',
    ];
  });
  return `## Presets\n\n${table(['Preset', 'Purpose', 'Changes to the defaults'], rows)}`;
}

function scenarioSections({ name, settings }: Scenario): string[] {
  const groups = Object.entries(settings).map(([group, members]) => {
    const rows = Object.entries(members).map(([member, setting]) => [
      `\`${group}.${member}\`${setting.live ? ' *live*' : ''}`,
      `\`${valueText(setting.default)}\``,
      ORIGINS[setting.origin],
      setting.expected,
      setting.help,
    ]);
    return `### ${group}\n\n${table(['Key', 'Default', 'From', 'Takes', 'Meaning'], rows)}`;
  });
  return [`## The ${name} scenario`, ...groups];
}

export function settingsPage(): string {
  return `${[INTRODUCTION, presetsSection(), ...SCENARIOS.flatMap(scenarioSections), LIMITS].join('\n\n')}\n`;
}
