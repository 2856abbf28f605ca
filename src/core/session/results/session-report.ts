import { withAppendices } from '../../analysis/appendices';
import { formatCount, formatDuration, formatValue } from '../../analysis/format';
import type { ReportBlock, ReportDocument, ReportSection } from '../../analysis/report-document';
import type { ReportText, ScenarioReport } from '../results';
import { FRAME_DEFINITIONS, INTERVAL, TICK_COST } from './definitions';
import { changedSettings, repeatSection, settingsSection } from './repeat';
import type { Progress, SessionTally } from './tally';
import { timingPanel, timingSection } from './timing';

const END_REASONS: Record<string, string> = {
  distance: 'Reached its distance',
  duration: 'Reached its duration',
  stopped: 'Stopped by the user',
  error: 'Ended by an error',
};

/** Longer notes get a section of their own, so that the first page stays one page. */
const FIRST_PAGE_NOTES = { characters: 330, lines: 3 };
const FIRST_PAGE_CHANGES = 6;
const FIRST_PAGE_TIMING = ['frameTime.averageFps', 'frameTime.onePercentLowFps', 'tickCost.p50'];

function warnings({ header, progress }: SessionTally, own: ScenarioReport): ReportBlock[] {
  const texts = [
    progress.status === 'interrupted' &&
      `Interrupted session. The log has no end, so this report covers only the ${formatDuration(progress.seconds)} that it holds.`,
    progress.status === 'recording' &&
      `Still recording. The session was running or paused when this report was made, so it covers the first ${formatDuration(progress.seconds)}.`,
    progress.endReason === 'error' &&
      `The session ended with an error: ${progress.endMessage ?? 'no message was logged.'}`,
    header.display?.software &&
      'Software rendering. No graphics processor drew these frames, so their times say little about a real one. The findings are not affected.',
    header.display?.renderer === null && 'No WebGL. The game was not drawn, so frame times leave out the 3D view.',
    own.cautions.join(' '),
  ];
  return texts.flatMap((text) => (text ? [{ kind: 'warning', text }] : []));
}

function endText({ status, endReason: reason }: Progress): string {
  if (reason === null) return status === 'recording' ? 'None yet: still recording' : 'Interrupted';
  return Object.hasOwn(END_REASONS, reason)
    ? END_REASONS[reason]
    : reason.replaceAll('-', ' ').replace(/^./, (first) => first.toUpperCase());
}

function settingsLine({ header, baseline, changes }: SessionTally): ReportBlock[] {
  const changed = [...changedSettings(header, baseline)].map(([key, value]) => `${key} = ${value}`);
  const more = changed.length - FIRST_PAGE_CHANGES;
  const sentences = [
    changed.length > 0 &&
      `Changed from the preset: ${changed.slice(0, FIRST_PAGE_CHANGES).join(', ')}${more > 0 ? ` and ${more} more` : ''}.`,
    changes.length > 0 &&
      `The figures pool the whole session, across ${formatCount(changes.length, 'live change')} of settings.`,
  ].filter(Boolean);
  return sentences.length > 0 ? [{ kind: 'paragraph', text: sentences.join(' ') }] : [];
}

function participantFacts({ participant }: SessionTally['header']): [string, string][] {
  if (!participant) return [];
  return [
    ['Participant', participant.code],
    ['Condition', participant.condition || 'None'],
  ];
}

function definitionsSection({ frames }: SessionTally, own: ScenarioReport): ReportSection {
  const definitions = [...own.definitions, ...(frames ? Object.values(FRAME_DEFINITIONS) : [TICK_COST]), INTERVAL];
  const text =
    "These definitions are Outrider's own: the paper that it follows (arXiv 2605.01783) names its metrics but does not measure them. Every figure can be recomputed from the session's folder. One with nothing to count is shown as undefined, never as zero.";
  return {
    title: 'Definitions',
    blocks: [
      { kind: 'paragraph', text },
      { kind: 'terms', items: definitions.map((definition) => [definition.label, definition.text]) },
    ],
  };
}

export function composeReport(tally: SessionTally, own: ScenarioReport, text: ReportText): ReportDocument {
  const { header, progress } = tally;
  const notes = text.notes?.trim() ?? '';
  const notesAreLong = notes.length > FIRST_PAGE_NOTES.characters || notes.split('\n').length > FIRST_PAGE_NOTES.lines;
  const started = `${header.startedAt.slice(0, 10)} ${header.startedAt.slice(11, 16)} UTC`;
  const timing = timingPanel(tally, false).figures.filter(({ key }) => FIRST_PAGE_TIMING.includes(key));
  const facts: [string, string][] = [
    ['Preset', header.preset],
    ['Seed', String(header.seed)],
    ['Distance', formatValue(progress.distance, 'm', 0)],
    ['Simulated time', formatDuration(progress.seconds)],
    ['End', endText(progress)],
    ['Digest', progress.digest ? `${progress.digest.slice(0, 16)}…` : 'None'],
    ...own.facts,
    ...participantFacts(header),
  ];
  const shortNotes: ReportBlock[] = notes && !notesAreLong ? [{ kind: 'paragraph', text: `Notes: ${notes}` }] : [];
  const longNotes: ReportSection[] = notesAreLong
    ? [{ title: 'Notes', blocks: [{ kind: 'paragraph', text: notes }] }]
    : [];
  const metrics: ReportBlock[] = [
    { kind: 'subheading', text: 'Metrics' },
    { kind: 'figures', figures: [...own.metrics, ...timing] },
  ];
  return withAppendices({
    kind: 'Outrider session report',
    title: text.name?.trim() || `${own.subject ?? `Preset ${header.preset}`}, seed ${header.seed}`,
    subtitle: `${header.display ? 'Rendered' : 'Headless'} ${header.scenario} session, started ${started}`,
    date: header.startedAt,
    footer: `Outrider ${header.appVersion} · session ${header.sessionId}`,
    lead: [
      { kind: 'verdict', ...own.verdict },
      ...warnings(tally, own),
      ...(own.subject ? metrics : []),
      { kind: 'subheading', text: 'What was run' },
      { kind: 'facts', items: facts },
      ...settingsLine(tally),
      ...shortNotes,
      ...(own.subject ? [] : metrics),
      ...own.overview,
    ],
    sections: [
      ...longNotes,
      ...own.findings,
      timingSection(tally),
      definitionsSection(tally, own),
      repeatSection(tally, own),
      ...[...own.listings, settingsSection(tally)].map((section) => ({ ...section, isAppendix: true })),
    ],
  });
}
