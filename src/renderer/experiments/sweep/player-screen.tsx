import { Square } from 'lucide-react';
import { type ReactElement, useCallback } from 'react';
import { Button } from '../../components/button';
import { useExperiments } from '../store';
import { usePlayer } from './player';

/** Covers the whole window while a rendered sweep plays. It changes only between runs, so it costs no frame anything. */
export function PlayerScreen(): ReactElement | null {
  const { canvas, caption } = usePlayer();
  const job = useExperiments((state) => state.job);
  const open = useCallback(
    (dialog: HTMLDialogElement) => {
      if (canvas) dialog.querySelector('.player-stage')?.replaceChildren(canvas);
      dialog.showModal();
      return () => dialog.close();
    },
    [canvas],
  );
  if (!canvas || !job) return null;
  return (
    <dialog ref={open} className="player" aria-label="Rendered sweep" onCancel={job.cancel}>
      <div className="view-head row">
        <h2 aria-live="polite">{job.progress.label}</h2>
        <span className="grow truncate">{caption}</span>
        <span className="muted">Keep this window in view, and leave the machine idle.</span>
        <progress aria-label="Runs played" value={job.progress.fraction ?? 0} />
        <Button icon={Square} onClick={job.cancel}>
          Cancel
        </Button>
      </div>
      <div className="player-stage" />
    </dialog>
  );
}
