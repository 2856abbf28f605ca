// The Review view's modes, in the order of their tabs.

import type { ComponentType } from 'react';
import type { SessionKey } from '../../bridge/calls/library';
import type { KeyGroup } from '../keyboard/shortcuts';
import type { ReviewModeName } from '../stores/navigation';
import { AgreementView } from './labels/agreement-view';
import { labelKeyGroups } from './labels/keys';
import { LabelView } from './labels/label-view';
import { SetsView } from './labels/sets-view';
import { SourceChooser } from './labels/source-chooser';
import { ReplayView } from './replay/replay-view';
import { replayKeyGroups } from './replay/shortcuts';
import { SessionChooser } from './session-chooser';

export interface ReviewMode {
  title: string;
  /** Chooses what is reviewed, in the bar. */
  Chooser: ComponentType;
  /** Fills the room under the bar, and listens for its own keys. It is made anew for each session. */
  View: ComponentType<{ sessionKey: SessionKey | null }>;
  /** For the list of keys. */
  keyGroups(): KeyGroup[];
}

export const REVIEW_MODES = {
  replay: { title: 'Replay', Chooser: SessionChooser, View: ReplayView, keyGroups: replayKeyGroups },
  label: { title: 'Label', Chooser: SourceChooser, View: LabelView, keyGroups: labelKeyGroups },
  agreement: { title: 'Agreement', Chooser: SourceChooser, View: AgreementView, keyGroups: () => [] },
  sets: { title: 'Label sets', Chooser: SourceChooser, View: SetsView, keyGroups: () => [] },
} satisfies Record<ReviewModeName, ReviewMode>;
