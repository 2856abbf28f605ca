import './no-eval';
import './styles/base.css';
import { CircleAlert } from 'lucide-react';
import { createRoot } from 'react-dom/client';
import type { Notice } from '../bridge/wire';
import { messageOf } from '../core/input-error';
import { EmptyState } from './components/empty-state';
import { openSweep } from './experiments/sweep/actions';
import { bridge } from './host';
import { openSet } from './review/labels/sources';
import { stopAndSave } from './run/actions';
import { App } from './shell/app';
import { watchForLostContexts } from './shell/lost-context';
import { runSelfCheck } from './shell/self-check';
import { useLibrary } from './stores/library';
import { showSession } from './stores/navigation';
import { followTheme } from './stores/theme';
import { attempt } from './stores/toasts';

const root = createRoot(document.getElementById('root') as HTMLElement, { onUncaughtError: showFailure });

function showFailure(error: unknown): void {
  console.error(error);
  // A session cannot go on without its window, yet what it has recorded can still be kept.
  void attempt(stopAndSave);
  root.render(
    <main className="fatal">
      <EmptyState icon={CircleAlert} title="Outrider cannot show its window">
        {messageOf(error)}
      </EmptyState>
    </main>,
  );
}

async function onNotice(notice: Notice): Promise<void> {
  if (notice.type === 'open-session') return showSession(notice.key);
  if (notice.type === 'open-sweep') return openSweep({ key: notice.key, play: false });
  if (notice.type === 'open-label-set') return openSet(notice.key);
  await attempt(stopAndSave);
  await bridge().call('readyToClose', null);
}

async function openWindow(): Promise<void> {
  followTheme();
  watchForLostContexts();
  bridge().onNotice(onNotice);
  const { libraryFolder, canChooseLibrary, sessionToOpen, sweepToOpen, labelSetToOpen, doctor } = await bridge().call(
    'appInfo',
    null,
  );
  useLibrary.setState({ libraryFolder, canChooseLibrary });
  if (sessionToOpen) showSession(sessionToOpen);
  if (sweepToOpen) void openSweep(sweepToOpen);
  if (labelSetToOpen) await openSet(labelSetToOpen);
  root.render(<App />);
  if (doctor) await bridge().call('reportChecks', await runSelfCheck());
}

openWindow().catch(showFailure);
