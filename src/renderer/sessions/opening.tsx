// Opening a session, which reads its log and so may take a while or fail.
import { CircleAlert, RotateCcw } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import type { SessionKey } from '../../bridge/calls/library';
import type { CallResult } from '../../bridge/contract';
import { isCancellation, type Progress } from '../../bridge/wire';
import { messageOf } from '../../core/input-error';
import { Button } from '../components/button';
import { EmptyState } from '../components/empty-state';
import { bridge } from '../host';

type Unopened = { progress: Progress } | { error: string; retry?(): void };
type OpeningCall = 'openSession' | 'openReplay';

const STARTING = { progress: { label: 'Opening', fraction: null } };

export function useOpening<Call extends OpeningCall>(
  call: Call,
  key: SessionKey,
): Unopened | { opened: CallResult<Call> } {
  const [opening, setOpening] = useState<Unopened | { opened: CallResult<Call> }>(STARTING);
  const [tries, setTries] = useState(0);
  useEffect(() => {
    const controller = new AbortController();
    function retry(): void {
      setOpening(STARTING);
      setTries(tries + 1);
    }
    bridge()
      .call<OpeningCall>(
        call,
        { key },
        { signal: controller.signal, onProgress: (progress) => setOpening({ progress }) },
      )
      .then(
        (opened) => setOpening({ opened: opened as CallResult<Call> }),
        (error) => isCancellation(error) || setOpening({ error: messageOf(error), retry }),
      );
    return () => controller.abort();
  }, [call, key, tries]);
  return opening;
}

export function Opening({
  failure = 'This session cannot be opened',
  ...opening
}: Unopened & { failure?: string }): ReactElement {
  return 'error' in opening ? (
    <EmptyState
      icon={CircleAlert}
      title={failure}
      action={
        opening.retry && (
          <Button icon={RotateCcw} onClick={opening.retry}>
            Try again
          </Button>
        )
      }
    >
      {opening.error}
    </EmptyState>
  ) : (
    <EmptyState title={`${opening.progress.label}…`}>
      <progress aria-label={opening.progress.label} value={opening.progress.fraction ?? undefined} />
    </EmptyState>
  );
}
