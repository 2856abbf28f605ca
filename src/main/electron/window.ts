import { app, BrowserWindow, dialog, nativeTheme } from 'electron';
import { CHANNELS } from '../../bridge/channels';
import type { Notice } from '../../bridge/wire';
import { BUILT } from '../installation';
import { APP_PAGE, isAppUrl } from './origin';

/** How long the page may take to end a running session's log. */
const CLOSING_MS = 3000;
const MOST_RELOADS = 3;

export interface AppWindow {
  native: BrowserWindow;
  load(): Promise<void>;
  raise(): void;
  notify(notice: Notice): void;
  /** Closes without asking the page first. */
  closeNow(): void;
}

export function createWindow(onPageGone: () => void): AppWindow {
  // Shown at once: on Wayland a hidden window may never become ready to show.
  const native = new BrowserWindow({
    title: 'Outrider',
    width: 1440,
    height: 900,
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
  const page = native.webContents;
  let reloads = 0;

  function notify(notice: Notice): void {
    if (!native.isDestroyed()) page.send(CHANNELS.notice, notice);
  }

  function closeNow(): void {
    if (!native.isDestroyed()) native.destroy();
  }

  async function offerReload(reason: string): Promise<void> {
    const buttons = reloads++ < MOST_RELOADS ? ['Quit', 'Reload'] : ['Quit'];
    const { response } = await dialog.showMessageBox(native, {
      type: 'error',
      message: `The window stopped working (${reason}).`,
      detail: 'A session that was running is in the library, marked interrupted.',
      buttons,
      defaultId: buttons.length - 1,
    });
    if (buttons[response] === 'Reload') page.reload();
    else closeNow();
  }

  native.on('close', (event) => {
    if (page.isCrashed()) return;
    event.preventDefault();
    notify({ type: 'closing' });
    setTimeout(closeNow, CLOSING_MS).unref();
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
    onPageGone();
    if (reason !== 'clean-exit') void offerReload(reason);
  });
  app.on('child-process-gone', (_event, { type, reason }) => console.error(`The ${type} process ended: ${reason}`));

  return {
    native,
    load: () => native.loadURL(APP_PAGE),
    raise() {
      if (native.isDestroyed()) return;
      if (native.isMinimized()) native.restore();
      native.focus();
    },
    notify,
    closeNow,
  };
}
