// The person who will play the Run view's next session.
import type { Participant } from '../../core/session/participant';
import { changePlan, changeSetting, useDraft } from '../stores/draft';
import { showView } from '../stores/navigation';
import { clearRun } from '../stores/run';

export function isGameOnly(): boolean {
  return useDraft.getState().plan.participant?.gameOnly === true;
}

export function useGameOnly(): boolean {
  return useDraft(isGameOnly);
}

/** Makes the Run view ready for them to start. */
export function seatParticipant(participant: Participant): void {
  changeSetting('player.driver', 'keyboard');
  changePlan({ participant });
  clearRun();
  showView('run');
}

/** So that nobody else's session is filed under their code. */
export function dismissParticipant(): void {
  changePlan({ participant: undefined });
  clearRun();
}
