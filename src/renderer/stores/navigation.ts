import { create } from 'zustand';
import type { SessionKey } from '../../bridge/calls/library';

export type ViewName = 'run' | 'levels' | 'sessions' | 'review' | 'experiments';
export type ReviewModeName = 'replay' | 'label' | 'agreement' | 'sets';

interface Navigation {
  view: ViewName;
  /** Shown by the Sessions view in place of the library. */
  openKey: SessionKey | null;
  /** It outlives a change of view. `tick` is where the replay was left. */
  review: { key: SessionKey | null; mode: ReviewModeName; tick: number };
  showsKeys: boolean;
}

export const useNavigation = create<Navigation>(() => ({
  view: 'run',
  openKey: null,
  review: { key: null, mode: 'replay', tick: 0 },
  showsKeys: false,
}));

export function showView(view: ViewName): void {
  useNavigation.setState({ view, openKey: null });
}

export function showSession(openKey: SessionKey): void {
  useNavigation.setState({ view: 'sessions', openKey });
}

/** Replays a session from its start. */
export function openInReview(key: SessionKey): void {
  useNavigation.setState({ view: 'review', review: { key, mode: 'replay', tick: 0 } });
}

export function chooseReviewSession(key: SessionKey | null): void {
  useNavigation.setState(({ review }) => ({ review: { ...review, key, tick: 0 } }));
}

export function showReviewMode(mode: ReviewModeName): void {
  useNavigation.setState(({ review }) => ({ review: { ...review, mode } }));
}

export function showKeys(showsKeys: boolean): void {
  useNavigation.setState({ showsKeys });
}
