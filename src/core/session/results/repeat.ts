// The part of the report with everything needed to run the session again.
import { formatCount, formatNumber } from '../../analysis/format';
import {
  cappedTable,
  numberColumn,
  type ReportBlock,
  type ReportSection,
  textColumn,
} from '../../analysis/report-document';
import { shellWord } from '../../shell-word';
import { assignmentText, readSetting, valueText } from '../config';
import type { SessionHeader } from '../header';
import type { ScenarioReport } from '../results';
import { listSettings } from '../settings';
import { ticksToSeconds } from '../time';
import type { Baseline, SessionTally } from './tally';

/** The settings that differ from the preset's: each one's value as text, by its key. */
export function changedSettings(header: SessionHeader, baseline: Baseline): Map<string, string> {
  const keys = [...listSettings(baseline.settings).keys()];
  const values = keys.map((key): [string, string] => [key, valueText(readSetting(header.config, key))]);
  return new Map(values.filter(([key, value]) => value !== valueText(readSetting(baseline.config, key))));
}

/** Broken into lines that a POSIX shell joins again. */
function runCommand({ header, baseline, progress }: SessionTally, own: ScenarioReport): string {
  const wasCutShort = progress.endReason === null || ['stopped', 'error'].includes(progress.endReason);
  const limits = wasCutShort && progress.seconds > 0 ? { duration: progress.seconds } : header.limits;
  const limitOptions = Object.entries(limits).flatMap(([name, limit]) => (limit === null ? [] : `--${name} ${limit}`));
  const keys = [...changedSettings(header, baseline).keys()].filter((key) => !own.attendedSettings.includes(key));
  if (baseline.presetScenario !== header.scenario) keys.unshift('scenario');
  return [
    [`outrider run --preset ${baseline.preset} --seed ${header.seed}`, ...limitOptions].join(' '),
    ...own.options.map(({ flag, value }) => `${flag} ${shellWord(value)}`),
    ...keys.map((key) => `--set ${shellWord(assignmentText(key, readSetting(header.config, key)))}`),
  ].join(' \\\n  ');
}

function provenance({ header, progress }: SessionTally): [string, string][] {
  const { hardware, display, engines } = header;
  const engineVersions = Object.entries(engines).map(([name, version]) => `${name} ${version}`);
  const drawing = display
    ? `${display.renderer ?? 'No WebGL'}${display.software ? ' (software rendering)' : ''}; ${display.width} × ${display.height} px at ${formatNumber(display.refreshHz)} Hz, ${display.quality} quality; ${display.browser}`
    : 'None (headless)';
  return [
    ['Session', header.sessionId],
    ['Started', header.startedAt],
    ['Seed', String(header.seed)],
    ['Digest', progress.digest ?? 'None: the log ends within its first second'],
    [
      'Versions',
      [`Outrider ${header.appVersion}`, `simulation ${header.simulationVersion}`, ...engineVersions].join(', '),
    ],
    ['Hardware', `${hardware.cpu}, ${formatCount(hardware.cores, 'core')}, ${formatNumber(hardware.memoryGiB, 1)} GiB`],
    ['System', `${hardware.os}; ${hardware.runtime}`],
    ['Display', drawing],
  ];
}

function changeBlocks({ changes }: SessionTally): ReportBlock[] {
  if (changes.length === 0) return [];
  return [
    { kind: 'subheading', text: 'Changes made while it ran' },
    ...cappedTable(
      [numberColumn('Time (s)'), numberColumn('Tick'), textColumn('Setting', 3), textColumn('New value', 3)],
      changes,
      ({ tick, key, value }) => [formatNumber(ticksToSeconds(tick), 2), formatNumber(tick), key, valueText(value)],
      'changes.csv',
    ),
  ];
}

export function settingsSection({ header, baseline }: SessionTally): ReportSection {
  const changed = changedSettings(header, baseline);
  const items = [...listSettings(baseline.settings)].map(([key, { control }]): [string, string] => {
    const unit = 'unit' in control && control.unit ? ` (${control.unit})` : '';
    return [`${key}${unit}${changed.has(key) ? ' *' : ''}`, valueText(readSetting(header.config, key))];
  });
  const note = changed.size > 0 ? 'An asterisk marks those that differ from' : 'All are those of';
  return {
    title: 'Settings at the start',
    blocks: [
      { kind: 'paragraph', text: `${note} the preset “${baseline.preset}”.` },
      { kind: 'facts', items },
    ],
  };
}

export function repeatSection(tally: SessionTally, own: ScenarioReport): ReportSection {
  const introduction =
    own.wasPlayed || tally.changes.length > 0
      ? 'Keys were pressed or settings changed while this session ran, and only its log holds those inputs. This command runs unattended from the same seed and settings, so it will not give the same digest:'
      : 'With the same simulation version, this command gives the same findings and digest:';
  return {
    title: 'Repeating this run',
    blocks: [
      { kind: 'paragraph', text: introduction },
      { kind: 'code', text: runCommand(tally, own) },
      ...own.options.map(({ note }): ReportBlock => ({ kind: 'paragraph', text: note })),
      { kind: 'paragraph', text: 'To simulate the session again from its log, inputs included, and compare the two:' },
      { kind: 'code', text: 'outrider verify SESSION' },
      { kind: 'terms', items: provenance(tally) },
      ...changeBlocks(tally),
    ],
  };
}
