// Opening a session, which reads its log and so may take a while or fail.
import { CircleAlert } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import type { SessionKey } from '../../bridge/calls/library';
import type { CallResult } from '../../bridge/contract';
import { isCancellation, type Progress } from '../../bridge/wire';
import { EmptyState } from '../components/empty-state';
import { bridge } from '../host';
import { messageOf } from '../stores/toasts';

type Unopened = { progress: Progress } | { error: string };
type OpeningCall = 'openSession' | 'openReplay';

export function useOpening<Call extends OpeningCall>(
  call: Call,
  key: SessionKey,
): Unopened | { opened: CallResult<Call> } {
  const [opening, setOpening] = useState<Unopened | { opened: CallResult<Call> }>({
    progress: { label: 'Opening', fraction: null },
  });
  useEffect(() => {
    const controller = new AbortController();
    bridge()
      .call<OpeningCall>(
        call,
        { key },
        { signal: controller.signal, onProgress: (progress) => setOpening({ progress }) },
      )
      .then(
        (opened) => setOpening({ opened: opened as CallResult<Call> }),
        (error) => isCancellation(error) || setOpening({ error: messageOf(error) }),
      );
    return () => controller.abort();
  }, [call, key]);
  return opening;
}

export function Opening({
  failure = 'This session cannot be opened',
  ...opening
}: Unopened & { failure?: string }): ReactElement {
  return 'error' in opening ? (
    <EmptyState icon={CircleAlert} title={failure}>
      {opening.error}
    </EmptyState>
  ) : (
    <EmptyState title={`${opening.progress.label}…`}>
      <progress aria-label={opening.progress.label} value={opening.progress.fraction ?? undefined} />
    </EmptyState>
  );
}
