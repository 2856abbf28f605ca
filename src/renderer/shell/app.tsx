import { Keyboard, Moon, Sun } from 'lucide-react';
import { type ReactElement, useLayoutEffect } from 'react';
import { IconButton } from '../components/button';
import { Toasts } from '../components/toasts';
import { ExperimentsView } from '../experiments/experiments-view';
import { PlayerScreen } from '../experiments/sweep/player-screen';
import { runShortcut, type Shortcut, watchClicks } from '../keyboard/shortcuts';
import { watchDrops } from '../levels/actions';
import { LevelsView } from '../levels/levels-view';
import { ReviewView } from '../review/review-view';
import { runShortcuts } from '../run/actions';
import { RunTools } from '../run/run-tools';
import { RunView } from '../run/run-view';
import { SessionsView } from '../sessions/sessions-view';
import { showKeys, showView, useNavigation, type ViewName } from '../stores/navigation';
import { toggleTheme, useTheme } from '../stores/theme';
import { ignoreSecondClicks } from './double-clicks';
import { KeysDialog } from './keys-dialog';
import logo from './logo.svg';
import { prepareForReload } from './reload';
import './app.css';

const VIEW_TITLES: Record<ViewName, string> = {
  run: 'Run',
  levels: 'Levels',
  sessions: 'Sessions',
  review: 'Review',
  experiments: 'Experiments',
};
const LIST_KEYS: Shortcut = { key: '?', action: 'List the keys', run: () => showKeys(true) };

function onKeyDown(event: KeyboardEvent): void {
  runShortcut(event, [LIST_KEYS, ...(useNavigation.getState().view === 'run' ? runShortcuts() : [])]);
}

function TitleBar({ view }: { view: ViewName }): ReactElement {
  const isDark = useTheme((state) => state.theme === 'dark');
  return (
    <header className="title-bar row">
      <h1 className="row">
        <img src={logo} alt="" width={20} height={20} />
        Outrider
      </h1>
      <nav className="grow" aria-label="Views">
        {(Object.keys(VIEW_TITLES) as ViewName[]).map((name) => (
          <button key={name} type="button" aria-current={name === view && 'page'} onClick={() => showView(name)}>
            {VIEW_TITLES[name]}
          </button>
        ))}
      </nav>
      <RunTools />
      <div className="title-bar-end">
        <IconButton icon={Keyboard} label="Keys" onClick={() => showKeys(true)} />
        <IconButton icon={isDark ? Sun : Moon} label={isDark ? 'Light theme' : 'Dark theme'} onClick={toggleTheme} />
      </div>
    </header>
  );
}

export function App(): ReactElement {
  const { view, showsKeys } = useNavigation();

  // The app is mounted once, for the life of the page.
  useLayoutEffect(() => {
    prepareForReload();
    ignoreSecondClicks();
    watchClicks();
    watchDrops();
    addEventListener('keydown', onKeyDown);
  }, []);

  return (
    <div className="app">
      <TitleBar view={view} />
      <main>
        <RunView />
        {view === 'levels' && <LevelsView />}
        {view === 'sessions' && <SessionsView />}
        {view === 'review' && <ReviewView />}
        {view === 'experiments' && <ExperimentsView />}
      </main>
      <PlayerScreen />
      {showsKeys && <KeysDialog />}
      <Toasts />
    </div>
  );
}
