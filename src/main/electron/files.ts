// Opening files from outside the page, showing saved ones, and the menu that offers both.

import path from 'node:path';
import { dialog, Menu, shell } from 'electron';
import { InputError, messageOf } from '../../core/input-error';
import { isCompanionFile } from '../../formats/course-file';
import type { Backend } from '../backend';
import { keyOfPath } from '../library/library';
import { findLevels, identifyOpenable } from '../openable';
import { exists } from '../storage/files';
import { chooseToOpen } from './dialogs';
import { showManual } from './manual';
import { type MenuActions, menuTemplate } from './menu';
import { changeProfile, readProfile } from './profile';
import type { AppWindow } from './window';

const MAX_RECENT = 10;
const MAX_SHOWN_ERRORS = 5;

export interface DesktopFiles {
  /** Opens each in turn, so the last is shown; several levels are checked together. The user is told of a failure. */
  open(files: string[]): Promise<void>;
  addRecent(file: string): void;
  /** Returns the key that the page passes to `showSaved`. */
  addSaved(file: string): string;
  showSaved(key: string): Promise<void>;
}

export function createDesktopFiles(window: AppWindow, backend: Backend): DesktopFiles {
  const saved = new Map<string, string>();
  let lastSavedKey = '';

  async function showError(...errors: unknown[]): Promise<void> {
    for (const error of errors) if (!(error instanceof InputError)) console.error(error);
    const lines = errors.slice(0, MAX_SHOWN_ERRORS).map(messageOf);
    if (errors.length > lines.length) lines.push(`And ${errors.length - lines.length} more.`);
    const message = 'Outrider cannot open that.';
    await dialog.showMessageBox(window.native, {
      type: 'error',
      title: 'Cannot open',
      message,
      detail: lines.join('\n\n'),
    });
  }

  function setRecent(recent: string[]): void {
    changeProfile({ recent: [...new Set(recent)].slice(0, MAX_RECENT) });
    updateMenu();
  }

  async function openOne(file: string): Promise<void> {
    const openable = await identifyOpenable(file);
    window.notify({ type: 'open', toOpen: await backend.open(openable) });
    files.addRecent(openable.path);
  }

  async function checkLevels(given: string[]): Promise<void> {
    const [first, ...others] = given.map((file) => path.resolve(file));
    if (first) window.notify({ type: 'open', toOpen: await backend.open({ kind: 'levels', path: first, others }) });
  }

  const actions: MenuActions = {
    async choose(kind) {
      const chosen = await chooseToOpen(window.native, kind, readProfile().recent[0]);
      await (kind === 'levels' ? checkLevels(chosen).catch(showError) : files.open(chosen));
    },
    open: (file) => files.open([file]),
    clearRecent: () => setRecent([]),
    showLastSaved: () => files.showSaved(lastSavedKey).catch(showError),
    quit: () => window.native.close(),
    showManual: () => showManual().catch(showError),
  };

  function updateMenu(): void {
    const state = { recent: readProfile().recent, hasSaved: saved.size > 0 };
    const menu = Menu.buildFromTemplate(menuTemplate(process.platform, state, actions));
    // On other systems, an application menu would also replace the menu of the manual's window.
    if (process.platform === 'darwin') Menu.setApplicationMenu(menu);
    else if (!window.native.isDestroyed()) window.native.setMenu(menu);
  }

  const files: DesktopFiles = {
    async open(given) {
      const levels = given.length > 1 ? await findLevels(given) : [];
      const isCompanion = (file: string): boolean => levels.length > 0 && isCompanionFile(file);
      // One dialog, at the end: a stray file must not hold up the others.
      const errors: unknown[] = [];
      const keep = (error: unknown): number => errors.push(error);
      for (const file of given) if (!levels.includes(file) && !isCompanion(file)) await openOne(file).catch(keep);
      await checkLevels(levels).catch(keep);
      if (errors.length > 0) await showError(...errors);
    },
    addRecent: (file) => setRecent([file, ...readProfile().recent]),
    addSaved(file) {
      lastSavedKey = keyOfPath(file);
      saved.set(lastSavedKey, file);
      updateMenu();
      return lastSavedKey;
    },
    async showSaved(key) {
      const file = saved.get(key);
      if (!file || !(await exists(file))) throw new InputError(`${file ?? 'That file'} has been moved or deleted.`);
      shell.showItemInFolder(file);
    },
  };
  updateMenu();
  return files;
}
