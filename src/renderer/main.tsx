import './no-eval';
import './styles/base.css';
import { CircleAlert } from 'lucide-react';
import { createRoot } from 'react-dom/client';
import { messageOf } from '../core/input-error';
import { EmptyState } from './components/empty-state';
import { bridge } from './host';
import { stopAndSave } from './run/actions';
import { App } from './shell/app';
import { watchForLostContexts } from './shell/lost-context';
import { onNotice, openAtStart } from './shell/notices';
import { runSelfCheck } from './shell/self-check';
import { useLibrary } from './stores/library';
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

async function openWindow(): Promise<void> {
  followTheme();
  watchForLostContexts();
  bridge().onNotice(onNotice);
  const { libraryFolder, canChooseLibrary, toOpen, doctor } = await bridge().call('appInfo', null);
  useLibrary.setState({ libraryFolder, canChooseLibrary });
  if (toOpen) await openAtStart(toOpen);
  root.render(<App />);
  if (doctor) await bridge().call('reportChecks', await runSelfCheck());
}

openWindow().catch(showFailure);
