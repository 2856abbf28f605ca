import type { ReactElement } from 'react';
import { MAX_JOBS } from '../../bridge/calls/sweeps';
import { InputError, quote } from '../../core/input-error';
import { parseNumber } from '../../core/parse-number';
import { CheckedInput, Field } from '../components/fields';
import { useExperiments } from './store';

function changeJobs(text: string): void {
  const jobs = text.trim() === '' ? null : parseNumber(text);
  if (jobs !== null && !(Number.isInteger(jobs) && jobs >= 1 && jobs <= MAX_JOBS)) {
    throw new InputError(`Found ${quote(text)}, expected a whole number from 1 to ${MAX_JOBS}, or nothing.`);
  }
  useExperiments.setState({ jobs });
}

export function JobsField(): ReactElement {
  const jobs = useExperiments((state) => state.jobs);
  return (
    <Field label="Jobs" help="How many runs execute at once. The results are the same for any number, timings aside.">
      {(id) => (
        <CheckedInput
          id={id}
          inputMode="numeric"
          placeholder="One for each core"
          value={String(jobs ?? '')}
          onCommit={changeJobs}
        />
      )}
    </Field>
  );
}
