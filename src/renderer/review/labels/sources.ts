// The library's label sets, which of them is being worked on, and the files that go to and from colleagues.
import { useMemo } from 'react';
import { create } from 'zustand';
import type { LabelSetEntry, SourceKey } from '../../../bridge/calls/labels';
import type { SessionKey } from '../../../bridge/calls/library';
import { toBase64 } from '../../../bridge/client/base64';
import { InputError } from '../../../core/input-error';
import type { Scope } from '../../../core/runner/oracle/verdict';
import { bridge } from '../../host';
import { announceSaved } from '../../stores/library';
import { showReviewMode, showView, useNavigation } from '../../stores/navigation';
import { attempt, attemptTask } from '../../stores/toasts';

/** Bytes. It must fit in one call, and no file of labels comes near it. */
const MAX_UPLOAD_BYTES = 128 << 20;

interface LabelSets {
  /** Null until first read. */
  sets: LabelSetEntry[] | null;
  /** Takes the place of the chosen session. */
  chosen: string | null;
  /** Rises whenever labels are imported, renamed or withdrawn. */
  revision: number;
}

export const useLabelSets = create<LabelSets>(() => ({ sets: null, chosen: null, revision: 0 }));

useNavigation.subscribe((now, before) => {
  if (now.review.key !== before.review.key) chooseSet(null);
});

export function chooseSet(chosen: string | null): void {
  useLabelSets.setState({ chosen });
}

export function useSource(sessionKey: SessionKey | null): SourceKey | null {
  const chosen = useLabelSets((state) => state.chosen);
  return useMemo(
    () => (chosen ? { kind: 'set', key: chosen } : sessionKey ? { kind: 'session', key: sessionKey } : null),
    [chosen, sessionKey],
  );
}

export function refreshSets(): Promise<void> {
  return attempt(async () => useLabelSets.setState({ sets: await bridge().call('listLabelSets', null) }));
}

export interface Upload {
  name: string;
  base64: string;
}

export async function uploadOf(file: File): Promise<Upload> {
  if (file.size > MAX_UPLOAD_BYTES)
    throw new InputError(`${file.name}: found over ${MAX_UPLOAD_BYTES >> 20} MiB, expected labels.`);
  return { name: file.name, base64: toBase64(new Uint8Array(await file.arrayBuffer())) };
}

export async function openSet(key: string): Promise<void> {
  await refreshSets();
  chooseSet(key);
  showReviewMode('label');
  showView('review');
}

export function addSet([file]: File[]): Promise<void> {
  return attemptTask('Opening the label set', async (options) => {
    const { key } = await bridge().call('addLabelSet', await uploadOf(file), options);
    await openSet(key);
  });
}

export function labelsChanged(): Promise<void> {
  useLabelSets.setState(({ revision }) => ({ revision: revision + 1 }));
  return refreshSets();
}

export function saveLabels(source: SourceKey, format: 'jsonl' | 'csv'): Promise<void> {
  return attempt(async () => announceSaved(await bridge().save('saveLabels', { source, format })));
}

export function saveSet(key: string): Promise<void> {
  return attempt(async () => announceSaved(await bridge().save('saveLabelSet', { key })));
}

/** A label set asks about one scope. */
export function useFixedScope({ kind, key }: SourceKey): Scope | undefined {
  return useLabelSets(({ sets }) =>
    kind === 'set' ? sets?.find((set) => set.key === key)?.overview?.scope : undefined,
  );
}
