import type { MenuItemConstructorOptions } from 'electron';
import type { Openable } from '../openable';

export type ChooserKind = Openable['kind'] | 'level-folder';

export interface MenuActions {
  choose(kind: ChooserKind): void;
  open(file: string): void;
  clearRecent(): void;
  showLastSaved(): void;
  /** Unlike the `quit` role, it asks before losing work. */
  quit(): void;
  showManual(): void;
}

export interface MenuState {
  /** Paths, the latest first. */
  recent: string[];
  hasSaved: boolean;
}

const SEPARATOR: MenuItemConstructorOptions = { type: 'separator' };
const ZOOM: MenuItemConstructorOptions[] = [{ role: 'resetZoom' }, { role: 'zoomIn' }, { role: 'zoomOut' }];

function fileItems({ recent, hasSaved }: MenuState, actions: MenuActions): MenuItemConstructorOptions[] {
  // A single ampersand would mark the next letter as the item's key.
  const recentItems = recent.map((file) => ({ label: file.replaceAll('&', '&&'), click: () => actions.open(file) }));
  return [
    { label: '&Open Session…', accelerator: 'CmdOrCtrl+O', click: () => actions.choose('session') },
    { label: 'Open &Sweep…', click: () => actions.choose('sweep') },
    { label: 'Open &Label Set…', click: () => actions.choose('label-set') },
    { label: 'Open &Course…', click: () => actions.choose('course') },
    {
      label: 'Open &Recent',
      enabled: recent.length > 0,
      submenu: [...recentItems, SEPARATOR, { label: 'Clear Recent', click: actions.clearRecent }],
    },
    SEPARATOR,
    { label: 'Check L&evels…', click: () => actions.choose('levels') },
    { label: 'Check a Fol&der of Levels…', click: () => actions.choose('level-folder') },
    SEPARATOR,
    { label: 'Show Last Saved &File', enabled: hasSaved, click: actions.showLastSaved },
  ];
}

/** Electron's default menu would close or reload a running session on Ctrl+W or Ctrl+R, right beside the game's keys. */
export function menuTemplate(
  platform: NodeJS.Platform,
  state: MenuState,
  actions: MenuActions,
): MenuItemConstructorOptions[] {
  const isMac = platform === 'darwin';
  const quit = [SEPARATOR, { label: '&Quit Outrider', accelerator: 'CmdOrCtrl+Q', click: actions.quit }];
  const about: MenuItemConstructorOptions = { label: 'About Outrider', role: 'about' };
  const macMenu: MenuItemConstructorOptions = {
    label: 'Outrider',
    submenu: [about, SEPARATOR, { role: 'hide' }, { role: 'hideOthers' }, { role: 'unhide' }, ...quit],
  };
  const manual = { label: '&Manual', accelerator: 'F1', click: actions.showManual };
  return [
    ...(isMac ? [macMenu] : []),
    { label: '&File', submenu: [...fileItems(state, actions), ...(isMac ? [] : quit)] },
    // On macOS, copy and paste work only through this menu.
    { label: '&Edit', role: 'editMenu' },
    { label: '&View', submenu: [...ZOOM, SEPARATOR, { role: 'togglefullscreen' }, { role: 'toggleDevTools' }] },
    { label: '&Help', role: 'help', submenu: isMac ? [manual] : [manual, about] },
  ];
}

/** The menu of the manual's window. macOS has no per-window menus. */
export function manualMenuTemplate(go: (offset: number) => void): MenuItemConstructorOptions[] {
  const back = { label: 'Back', accelerator: 'Alt+Left', click: () => go(-1) };
  const forward = { label: 'Forward', accelerator: 'Alt+Right', click: () => go(1) };
  return [
    { label: 'Go', submenu: [back, forward, SEPARATOR, { role: 'close' }] },
    { label: 'View', submenu: ZOOM },
  ];
}
