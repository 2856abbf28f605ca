import type { OnProgress } from '../../bridge/wire';
import {
  runStep,
  type StepInput,
  type StepName,
  type StepResult,
} from '../../core/runner/evaluation/check/check-steps';
import { systemClock } from '../installation';

interface StepRequest {
  name: StepName;
  input: StepInput<StepName>;
  /** As `Date.now()` counts, which is the same on every thread. */
  deadline: number;
}

export const CHECK_TASKS = {
  checkStep({ name, input, deadline }: StepRequest, onProgress: OnProgress): Promise<StepResult<StepName>> {
    return runStep(name, input, {
      clock: systemClock,
      onProgress: (label, fraction) => onProgress({ label, fraction }),
      isOutOfTime: () => Date.now() >= deadline,
    });
  },
};
