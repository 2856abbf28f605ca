import { app, BrowserWindow, dialog, nativeTheme, screen } from 'electron';
import { CHANNELS } from '../../bridge/channels';
import type { Notice } from '../../bridge/wire';
import { BUILT } from '../installation';
import { APP_PAGE, isAppUrl } from './origin';
import { changeProfile, readProfile } from './profile';

/** A page that takes longer than this to answer or to end its log is taken to have hung. */
const CLOSING_MS = 10_000;
const MAX_RELOADS = 3;

export interface AppWindow {
  native: BrowserWindow;
  load(): Promise<void>;
  raise(): void;
  notify(notice: Notice): void;
  /** Resolves to whether the user agrees to lose work in progress. */
  confirmClose(): Promise<boolean>;
  /** Closes without asking the page first. */
  closeNow(): void;
}

export function createWindow(): AppWindow {
  const { width, height, isMaximized } = readProfile();
  const { workAreaSize } = screen.getPrimaryDisplay();
  // Shown at once: on Wayland a hidden window may never become ready to show.
  const native = new BrowserWindow({
    title: 'Outrider',
    width: Math.min(width, workAreaSize.width),
    height: Math.min(height, workAreaSize.height),
    minWidth: 960,
    minHeight: 600,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#14171c' : '#f5f6f8',
    webPreferences: {
      preload: BUILT.preload,
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  if (isMaximized) native.maximize();
  const page = native.webContents;
  let reloads = 0;
  let isQuitting = false;
  let isAsking = false;
  let closingTimer: NodeJS.Timeout | undefined;

  function notify(notice: Notice): void {
    if (!native.isDestroyed()) page.send(CHANNELS.notice, notice);
  }

  function closeNow(): void {
    if (!native.isDestroyed()) native.destroy();
  }

  function closeIfHung(): void {
    closingTimer ??= setTimeout(closeNow, CLOSING_MS).unref();
  }

  async function confirmClose(): Promise<boolean> {
    if (isQuitting) return true;
    clearTimeout(closingTimer);
    closingTimer = undefined;
    isAsking = true;
    const { response } = await dialog.showMessageBox(native, {
      type: 'question',
      title: 'Quit Outrider?',
      message: 'Quit with work in progress?',
      detail: 'A running session ends here and stays in the library. A sweep can be resumed. Unsaved text is lost.',
      buttons: ['Cancel', 'Quit'],
      cancelId: 0,
      defaultId: 0,
    });
    isAsking = false;
    if (response === 1) closeIfHung();
    return response === 1;
  }

  async function offerReload(reason: string): Promise<void> {
    const buttons = reloads++ < MAX_RELOADS ? ['Quit', 'Reload'] : ['Quit'];
    const { response } = await dialog.showMessageBox(native, {
      type: 'error',
      title: 'The window stopped',
      message: `The window stopped working (${reason}).`,
      detail: 'A session that was running is in the library, marked interrupted.',
      buttons,
      defaultId: buttons.length - 1,
    });
    if (buttons[response] === 'Reload') page.reload();
    else closeNow();
  }

  // A signal, the command line or the system is ending the app, and nobody may be there to ask.
  app.on('before-quit', () => {
    isQuitting = true;
  });
  native.on('close', (event) => {
    const { width, height } = native.getNormalBounds();
    changeProfile({ width, height, isMaximized: native.isMaximized() });
    if (page.isCrashed()) return;
    event.preventDefault();
    if (isAsking && !isQuitting) return;
    notify({ type: 'closing', mayAsk: !isQuitting });
    closeIfHung();
  });
  page.setWindowOpenHandler(() => ({ action: 'deny' }));
  page.on('will-navigate', (event) => {
    if (!isAppUrl(event.url)) event.preventDefault();
  });
  // Electron shows no prompt for `beforeunload`. Preventing the default here lets the page go.
  page.on('will-prevent-unload', (event) => {
    const response = dialog.showMessageBoxSync(native, {
      type: 'question',
      message: 'Reload and lose work in progress?',
      detail: 'A running session or sweep will be ended, and unsaved text lost.',
      buttons: ['Cancel', 'Reload'],
      cancelId: 0,
    });
    if (response === 1) event.preventDefault();
  });
  page.on('preload-error', (_event, _file, error) => console.error('The preload failed:', error));
  page.on('did-fail-load', (_event, _code, description, url) => console.error(`Cannot load ${url}: ${description}`));
  page.on('console-message', ({ level, message }) => {
    if (level === 'error') console.error(`The page reported: ${message}`);
  });
  page.on('render-process-gone', (_event, { reason }) => {
    if (reason !== 'clean-exit') void offerReload(reason);
  });
  app.on('child-process-gone', (_event, { type, reason }) => console.error(`The ${type} process ended: ${reason}`));

  return {
    native,
    load: () => native.loadURL(APP_PAGE),
    raise() {
      if (native.isDestroyed()) return;
      if (native.isMinimized()) native.restore();
      // macOS brings an app to the front only if told to take the focus from the terminal.
      app.focus({ steal: true });
      native.focus();
    },
    notify,
    confirmClose,
    closeNow,
  };
}
