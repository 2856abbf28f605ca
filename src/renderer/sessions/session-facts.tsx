import type { ReactElement } from 'react';
import type { OpenedSession } from '../../bridge/calls/library';
import { formatDuration, formatNumber, formatValue } from '../../core/analysis/format';
import { baselineOf } from '../../core/registry/sessions';
import { valueText } from '../../core/session/config';
import type { SessionHeader } from '../../core/session/header';
import { changedSettings } from '../../core/session/results/repeat';
import { ticksToSeconds } from '../../core/session/time';
import { type Fact, Facts, Group } from '../components/facts';
import { Notice } from '../components/notice';
import { describeEnding, scenarioUi } from '../registry/scenario-uis';
import { formatDate } from './entry';

function machineFacts({ appVersion, hardware, display }: SessionHeader): Fact[] {
  const drawing: Fact[] = display
    ? [
        ['Graphics', display.renderer ?? 'No WebGL'],
        ['Display', formatValue(display.refreshHz, 'Hz', 0), 'The refresh rate, measured before the session.'],
      ]
    : [['Display', 'None', 'A headless session has tick cost, but no frames.']];
  return [['Outrider', appVersion], ['CPU', hardware.cpu], ['System', hardware.os], ...drawing];
}

/** Dragging a slider logs many changes. The rest are left to the export. */
const MAX_LISTED_CHANGES = 100;

function LiveChanges({ changes }: Pick<OpenedSession, 'changes'>): ReactElement {
  const rest = changes.length - MAX_LISTED_CHANGES;
  return (
    <Group title="Changed while it ran">
      <p className="muted">The figures pool the whole session, across these changes.</p>
      {changes.slice(0, MAX_LISTED_CHANGES).map(({ tick, key, value }, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the list never changes, and one tick can change a setting twice
        <div key={place} className="session-notes">
          <span className="muted">{formatValue(ticksToSeconds(tick), 's', 1)}</span>{' '}
          <code>{`${key}=${valueText(value)}`}</code>
        </div>
      ))}
      {rest > 0 && <p className="muted">{`And ${formatNumber(rest)} more, in changes.csv of the export.`}</p>}
    </Group>
  );
}

/** The side bar of a stored session: what was run, and where. */
export function SessionFacts({ session, notes }: { session: OpenedSession; notes: string }): ReactElement {
  const { header, summary } = session;
  const changes = [...changedSettings(header, baselineOf(header))].map(([key, value]) => `${key}=${value}`);
  const noEnding = summary.status === 'recording' ? 'None yet' : 'None logged';
  const facts: Fact[] = [
    ['Started', formatDate(header.startedAt)],
    ['Ending', summary.endReason ? describeEnding(header.scenario, summary.endReason) : noEnding],
    ['Distance', formatValue(summary.distance, 'm', 0), 'Distance covered.'],
    ['Time', formatDuration(summary.seconds), 'Simulated time.'],
    ['Preset', header.preset],
    ['Seed', header.seed, 'The same seed, settings and key presses always give the same session.'],
    scenarioUi(header.scenario).describeContent(header),
    [
      'Digest',
      <code key="digest">{summary.digest ?? 'none'}</code>,
      'A hash of the inputs and of all that was simulated. “outrider verify” checks it.',
    ],
  ];
  return (
    <section className="side-bar" aria-label="About this session">
      <div className="side-bar-scroll">
        <Group title="Session">
          {summary.status === 'interrupted' && (
            <Notice tone="warning">The log has no end. The figures cover what was written.</Notice>
          )}
          {summary.status === 'recording' && (
            <Notice>It is still running or paused. The figures cover what had been written when you opened it.</Notice>
          )}
          <Facts facts={facts} />
        </Group>
        {header.participant && (
          <Group title="Participant">
            <Facts
              facts={[
                ['Code', header.participant.code],
                ['Condition', header.participant.condition || 'None'],
                ['Saw', header.participant.gameOnly ? 'Only the game' : 'The whole workbench'],
              ]}
            />
          </Group>
        )}
        {notes && (
          <Group title="Notes">
            <p className="session-notes">{notes}</p>
          </Group>
        )}
        {changes.length > 0 && (
          <Group title="Changed from the preset">
            {changes.map((change) => (
              <code key={change} className="session-notes">
                {change}
              </code>
            ))}
          </Group>
        )}
        {session.changes.length > 0 && <LiveChanges changes={session.changes} />}
        <Group title="Machine">
          {header.display?.software && (
            <Notice tone="warning">Software rendering: frame times are not those of a graphics card.</Notice>
          )}
          <Facts facts={machineFacts(header)} />
        </Group>
      </div>
    </section>
  );
}
