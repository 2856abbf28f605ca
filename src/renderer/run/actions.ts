// Starting, pausing and ending the Run view's session.

import { messageOf } from '../../core/input-error';
import { paceCharts } from '../components/chart-queue';
import { showRefusal } from '../components/refused-fields';
import { bridge } from '../host';
import type { Shortcut } from '../keyboard/shortcuts';
import { type LiveSession, type Pause, startLiveSession } from '../live/live-session';
import { scenarioUi } from '../registry/scenario-uis';
import { followDraft, SETUP_FIELDS, useDraft } from '../stores/draft';
import { refreshLibrary, saveFile } from '../stores/library';
import { useNavigation } from '../stores/navigation';
import { clearRun, isOccupied, NO_SESSION, type Phase, toggleDashboards, useRun } from '../stores/run';
import { showToast } from '../stores/toasts';
import { createDashboardFeed, readoutOf, showsDashboards } from './dashboard-feed';

function enter(phase: Phase, live: LiveSession): void {
  paceCharts(phase === 'running');
  useRun.setState({
    phase,
    live,
    readout: readoutOf(live),
    dashboard: live.results.dashboard({ intervals: phase !== 'running' }),
  });
}

/** Milliseconds over which verdicts are gathered before they are shown. */
const VERDICTS_DELAY_MS = 300;
let areVerdictsDue = false;

/** Refreshes the dashboards of a paused or ended session. A running one is refreshed by its frames. */
function showVerdictsSoon(): void {
  if (areVerdictsDue) return;
  areVerdictsDue = true;
  setTimeout(() => {
    areVerdictsDue = false;
    const { live, phase } = useRun.getState();
    if (live && phase !== 'running') useRun.setState({ dashboard: live.results.dashboard({ intervals: true }) });
  }, VERDICTS_DELAY_MS);
}

/** Writes what is left of an ended session's log. */
export async function saveLog(): Promise<void> {
  useRun.setState({ phase: 'saving' });
  const unsaved = await useRun
    .getState()
    .live?.save()
    .then(() => null, messageOf);
  useRun.setState({ phase: 'ended', unsaved });
  if (useNavigation.getState().view === 'sessions') await refreshLibrary();
}

export async function startRun(): Promise<void> {
  const { plan, problem } = useDraft.getState();
  const { stage } = useRun.getState();
  if (problem || !stage || isOccupied(useRun.getState())) return;
  if (showRefusal(SETUP_FIELDS)) return;
  useRun.setState({ phase: 'starting', ...NO_SESSION });
  const controller = scenarioUi(plan.config.scenario).createController();
  const settingChanges = followDraft();
  try {
    const live = await startLiveSession(plan, {
      bridge: bridge(),
      stage,
      inputs: (session) => [...settingChanges(session), ...controller.inputs(session)],
      onFrame: createDashboardFeed(),
      showsDashboards,
      onAnalysis: showVerdictsSoon,
      onAnalysisFailure: ({ message }) =>
        showToast(
          'danger',
          `The oracle has stopped. The session is unharmed, and gets its missing verdicts when it is next opened. ${message}`,
        ),
      onScorerFailure: (message) =>
        showToast('danger', `${message} The session is unharmed, and Score under Sessions can add what is missing.`),
    });
    enter('running', live);
    pauseIfHidden();
    useRun.setState({ ending: await live.ended });
    enter('saving', live);
    await saveLog();
  } catch (error) {
    clearRun();
    showToast('danger', `The session could not start. ${messageOf(error)}`);
  } finally {
    controller.dispose();
  }
}

function setPause(pause: Pause | null): void {
  const { live, phase } = useRun.getState();
  if (!live || (phase !== 'running' && phase !== 'paused')) return;
  live.setPause(pause);
  enter(pause ? 'paused' : 'running', live);
}

export function pauseRun(): void {
  setPause('paused');
}

export function togglePause(): void {
  setPause(useRun.getState().phase === 'running' ? 'paused' : null);
}

/** A session that nobody can see pauses, and stays paused when it comes back into view. */
export function pauseIfHidden(): void {
  if (document.hidden || useNavigation.getState().view !== 'run') setPause('hidden');
  else if (useRun.getState().phase === 'paused') setPause('paused');
}

export function stopRun(): void {
  useRun.getState().live?.stop();
}

/** For a window that is closing. */
export async function stopAndSave(): Promise<void> {
  stopRun();
  await useRun.getState().live?.save();
}

/** Pauses first: making a PDF would disturb the frames, and its dialog takes the keyboard. */
export function saveRunPdf(): void {
  const { live } = useRun.getState();
  setPause('paused');
  if (live) void saveFile('savePdf', live.key);
}

export function runShortcuts(): Shortcut[] {
  return [
    { key: 'Enter', action: 'Start a session', run: startRun },
    { key: 'P', action: 'Pause or resume', run: togglePause },
    { key: 'T', action: 'Stop the session', run: stopRun },
    { key: 'H', action: 'Hide or show the dashboards', run: toggleDashboards },
    ...scenarioUi(useDraft.getState().plan.config.scenario).shortcuts,
  ];
}
