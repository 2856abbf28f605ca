import { type ReactElement, useEffect, useState } from 'react';
import type { CallInput, CallName, CallResult } from '../../bridge/contract';
import type { Progress } from '../../bridge/wire';
import { messageOf } from '../../core/input-error';
import { bridge } from '../host';
import { Opening } from '../sessions/opening';

export interface Answer<Value> {
  value?: Value;
  error?: string;
  retry?(): void;
  progress?: Progress;
}

/**
 * The answer to a call that only reads. A new `revision` asks again, and the old answer stands meanwhile.
 * A call under way is left to finish first, or a sweep that is running could outrun every reading of it.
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

/** Stands in for an answer that has not come. `failure` heads an error. */
export function Awaiting({ answer, failure }: { answer: Answer<unknown>; failure: string }): ReactElement {
  const { error, retry, progress = { label: 'Reading', fraction: null } } = answer;
  return <Opening failure={failure} {...(error ? { error, retry } : { progress })} />;
}
