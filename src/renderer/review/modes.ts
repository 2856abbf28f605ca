// The ways of working in the Review view, in the order of their tabs.
import type { ComponentType } from 'react';
import type { SessionKey } from '../../bridge/calls/library';
import type { KeyGroup } from '../shell/shortcuts';
import { ReplayView } from './replay/replay-view';
import { replayKeyGroups } from './replay/shortcuts';

export interface ReviewMode {
  title: string;
  /** Fills the room under the bar, and listens for its own keys. It is made anew for each session. */
  View: ComponentType<{ sessionKey: SessionKey | null }>;
  /** For the list of keys. */
  keyGroups(): KeyGroup[];
}

export const REVIEW_MODES = {
  replay: { title: 'Replay', View: ReplayView, keyGroups: replayKeyGroups },
} satisfies Record<string, ReviewMode>;

export type ReviewModeName = keyof typeof REVIEW_MODES;
