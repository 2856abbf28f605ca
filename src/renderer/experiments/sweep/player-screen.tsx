import { Square, SquareTerminal } from 'lucide-react';
import { type ReactElement, useCallback } from 'react';
import { Button } from '../../components/button';
import { EmptyState } from '../../components/empty-state';
import { useExperiments } from '../store';
import { useSweepPlayer } from './player';

function showModal(dialog: HTMLDialogElement): () => void {
  dialog.showModal();
  return () => dialog.close();
}

/** Covers the whole window while a rendered sweep plays. It changes only between runs, so it adds nothing to the frame times. */
export function PlayerScreen(): ReactElement | null {
  const { canvas, caption, hasCommandEnded } = useSweepPlayer();
  const job = useExperiments((state) => state.job);
  const hold = useCallback((stage: HTMLElement | null) => void (canvas && stage?.append(canvas)), [canvas]);
  if (hasCommandEnded) {
    return (
      <dialog
        ref={showModal}
        className="player"
        aria-label="Rendered sweep"
        onCancel={(event) => event.preventDefault()}
      >
        <EmptyState icon={SquareTerminal} title="You can close this page">
          The sweep’s command reports the outcome in its terminal.
        </EmptyState>
      </dialog>
    );
  }
  if (!canvas || !job) return null;
  return (
    <dialog ref={showModal} className="player" aria-label="Rendered sweep" onCancel={job.cancel}>
      <div className="view-head row">
        <h2 aria-live="polite">{job.progress.label}</h2>
        <span className="grow truncate">{caption}</span>
        <span className="muted">Keep this window in view, and leave the machine idle.</span>
        <progress aria-label="Runs played" value={job.progress.fraction ?? 0} />
        <Button icon={Square} onClick={job.cancel}>
          Cancel
        </Button>
      </div>
      <div ref={hold} className="player-stage" />
    </dialog>
  );
}
