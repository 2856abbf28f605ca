import { create } from 'zustand';
import type { SessionKey } from '../../bridge/calls/library';

export type ViewName = 'run' | 'sessions';

interface Navigation {
  view: ViewName;
  /** Shown by the Sessions view in place of the library. */
  openKey: SessionKey | null;
  showsKeys: boolean;
}

export const useNavigation = create<Navigation>(() => ({ view: 'run', openKey: null, showsKeys: false }));

export function showView(view: ViewName): void {
  useNavigation.setState({ view, openKey: null });
}

export function showSession(openKey: SessionKey): void {
  useNavigation.setState({ view: 'sessions', openKey });
}

export function showKeys(showsKeys: boolean): void {
  useNavigation.setState({ showsKeys });
}
