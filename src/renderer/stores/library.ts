// The session library, and what the user can do with a session in it.
import { create } from 'zustand';
import type { AppInfo } from '../../bridge/calls/app';
import type { Notes, SessionEntry, SessionKey } from '../../bridge/calls/library';
import type { Saved } from '../../bridge/calls/saving';
import { importSession } from '../../bridge/client/import-session';
import { messageOf } from '../../core/input-error';
import { bridge } from '../host';
import { chooseReviewSession, showSession, showView, useNavigation } from './navigation';
import { clearRun, useRun } from './run';
import { attempt, attemptTask, showToast } from './toasts';

interface Library extends Pick<AppInfo, 'libraryFolder' | 'canChooseLibrary'> {
  /** Null until first read. */
  entries: SessionEntry[] | null;
  error: string | null;
}

export const useLibrary = create<Library>(() => ({
  libraryFolder: '',
  canChooseLibrary: false,
  entries: null,
  error: null,
}));

let latestListing = 0;

export async function refreshLibrary(): Promise<void> {
  const listing = ++latestListing;
  const read = await bridge()
    .call('listSessions', null)
    .then(
      (entries) => ({ entries, error: null }),
      (error) => ({ entries: [], error: messageOf(error) }),
    );
  if (listing === latestListing) useLibrary.setState(read);
}

export function chooseLibrary(): Promise<void> {
  return attempt(async () => {
    const chosen = await bridge().call('chooseLibrary', null);
    if (!chosen) return;
    useLibrary.setState(chosen);
    clearRun();
    chooseReviewSession(null);
    await refreshLibrary();
  });
}

export function importFiles(files: File[]): Promise<void> {
  return attemptTask('Importing', async (options) => {
    const key = await importSession(bridge(), files, options);
    await refreshLibrary();
    showSession(key);
    showToast('good', 'Imported into the library.');
  });
}

export async function annotate(key: SessionKey, notes: Notes): Promise<void> {
  await bridge().call('annotateSession', { key, ...notes });
  await refreshLibrary();
}

export async function deleteSession(key: SessionKey): Promise<void> {
  await bridge().call('deleteSession', { key });
  if (useRun.getState().live?.key === key) clearRun();
  if (useNavigation.getState().review.key === key) chooseReviewSession(null);
  showView('sessions');
  await refreshLibrary();
}

export function announceSaved(saved: Saved): void {
  if (saved.outcome === 'saved') {
    const run = (): Promise<null> => bridge().call('showSavedFile', { key: saved.key });
    showToast('good', `Saved ${saved.path}`, { label: 'Show in folder', run });
  }
  if (saved.outcome === 'download') showToast('good', `Downloaded ${saved.fileName}`);
}

const SAVING_LABELS = { savePdf: 'Making the PDF', saveSetPdf: 'Making the PDF', exportCsv: 'Making the CSV files' };

export function saveFile(call: keyof typeof SAVING_LABELS, key: SessionKey): Promise<void> {
  return attemptTask(SAVING_LABELS[call], async (options) => {
    const { live } = useRun.getState();
    if (live?.key === key) await live.save();
    announceSaved(await bridge().save(call, { key }, options));
  });
}
