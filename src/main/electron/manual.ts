// The manual's window. It has no preload, so its pages cannot reach main.
import { BrowserWindow, Menu, shell } from 'electron';
import { manualMenuTemplate } from './menu';
import { isManualUrl, MANUAL_PAGE } from './origin';

let manual: BrowserWindow | undefined;

export async function showManual(): Promise<void> {
  if (manual && !manual.isDestroyed()) return manual.show();
  manual = new BrowserWindow({
    title: 'Outrider manual',
    width: 1120,
    height: 800,
    webPreferences: { spellcheck: false },
  });
  const page = manual.webContents;
  manual.setMenu(Menu.buildFromTemplate(manualMenuTemplate((offset) => page.navigationHistory.goToOffset(offset))));
  page.setWindowOpenHandler(() => ({ action: 'deny' }));
  page.on('will-navigate', (event) => {
    if (isManualUrl(event.url)) return;
    event.preventDefault();
    if (event.url.startsWith('https://')) void shell.openExternal(event.url);
  });
  await manual.loadURL(MANUAL_PAGE);
}
