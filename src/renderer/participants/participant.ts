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

/** Prepares the Run view for the participant to start. */
export function setParticipant(participant: Participant): void {
  changeSetting('player.driver', 'keyboard');
  changePlan({ participant });
  clearRun();
  showView('run');
}

/** Clears the participant, so that nobody else's session is recorded under their code. */
export function clearParticipant(): void {
  changePlan({ participant: undefined });
  clearRun();
}
