import { create } from 'zustand';
import type { SessionKey } from '../../bridge/calls/library';
import type { ReviewModeName } from '../review/modes';

export type ViewName = 'run' | 'sessions' | 'review' | 'experiments';

/** A moment of a session, or a place along its track in metres. */
export type Place = { tick: number } | { z: number };

interface Navigation {
  view: ViewName;
  /** Shown by the Sessions view in place of the library. */
  openKey: SessionKey | null;
  /** It outlives a change of view. `at` is where the replay was last asked to go. */
  review: { key: SessionKey | null; mode: ReviewModeName; at: Place | null };
  showsKeys: boolean;
}

export const useNavigation = create<Navigation>(() => ({
  view: 'run',
  openKey: null,
  review: { key: null, mode: 'replay', at: null },
  showsKeys: false,
}));

export function showView(view: ViewName): void {
  useNavigation.setState({ view, openKey: null });
}

export function showSession(openKey: SessionKey): void {
  useNavigation.setState({ view: 'sessions', openKey });
}

/** Replays a session, from its start or from a place in it. */
export function openInReview(key: SessionKey, at: Place | null = null): void {
  useNavigation.setState({ view: 'review', review: { key, mode: 'replay', at } });
}

export function chooseReviewSession(key: SessionKey | null): void {
  useNavigation.setState(({ review }) => ({ review: { ...review, key, at: null } }));
}

export function showReviewMode(mode: ReviewModeName): void {
  useNavigation.setState(({ review }) => ({ review: { ...review, mode } }));
}

export function showKeys(showsKeys: boolean): void {
  useNavigation.setState({ showsKeys });
}
