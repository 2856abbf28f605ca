// A hook for slow or fallible calls to main, and the placeholder shown while they run.
import { CircleAlert, RotateCcw } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import type { CallInput, CallName, CallResult } from '../../bridge/contract';
import type { Progress } from '../../bridge/wire';
import { messageOf } from '../../core/input-error';
import { bridge } from '../host';
import { Button } from './button';
import { EmptyState } from './empty-state';

export interface Answer<Value> {
  value?: Value;
  error?: string;
  retry?(): void;
  progress?: Progress;
}

/**
 * The result of a read-only call. A new `revision` calls again, and the old result is shown meanwhile. A call in
 * progress finishes first; otherwise a running sweep could cancel every read of its results.
 */
export function useAnswer<Name extends CallName>(
  name: Name,
  input: CallInput<Name>,
  revision: unknown = null,
): Answer<CallResult<Name>> {
  const question = JSON.stringify(input);
  const [answer, setAnswer] = useState<Answer<CallResult<Name>> & { question?: string }>({});
  const [asked, setAsked] = useState({ revision, isAnswered: false });
  const [tries, setTries] = useState(0);
  if (asked.isAnswered && asked.revision !== revision) setAsked({ revision, isAnswered: false });

  // biome-ignore lint/correctness/useExhaustiveDependencies: the revision says that the answer has changed
  useEffect(() => {
    const controller = new AbortController();
    let isWanted = true;
    function settle(next: Answer<CallResult<Name>>): void {
      if (!isWanted) return;
      setAnswer({ ...next, question });
      setAsked((last) => ({ ...last, isAnswered: true }));
    }
    function retry(): void {
      setAnswer({});
      setTries(tries + 1);
    }
    function onProgress(progress: Progress): void {
      if (isWanted) setAnswer((last) => (last.question === question && last.value ? last : { question, progress }));
    }
    bridge()
      .call(name, JSON.parse(question), { signal: controller.signal, onProgress })
      .then(
        (value) => settle({ value }),
        (error) => settle({ error: messageOf(error), retry }),
      );
    return () => {
      isWanted = false;
      controller.abort();
    };
  }, [name, question, asked.revision, tries]);

  return answer.question === question ? answer : {};
}

interface AwaitingProps {
  answer: Answer<unknown>;
  /** The title shown above an error. */
  failure?: string;
}

/** Shows progress or an error while there is no result. */
export function Awaiting({ answer, failure = 'This session cannot be opened' }: AwaitingProps): ReactElement {
  const { error, retry, progress: { label, fraction } = { label: 'Reading', fraction: null } } = answer;
  if (error === undefined) {
    return (
      <EmptyState title={`${label}…`}>
        <progress aria-label={label} value={fraction ?? undefined} />
      </EmptyState>
    );
  }
  const action = (
    <Button icon={RotateCcw} onClick={retry}>
      Try again
    </Button>
  );
  return (
    <EmptyState icon={CircleAlert} title={failure} action={action}>
      {error}
    </EmptyState>
  );
}
