import type { FileOptions } from '../../bridge/calls/levels';
import type { OnProgress } from '../../bridge/wire';
import {
  runStep,
  type StepInput,
  type StepName,
  type StepResult,
} from '../../core/runner/evaluation/check/check-steps';
import type { Catalogue } from '../../core/runner/model/catalogue';
import { levelOptionsOf, type OpenedCourse } from '../../formats/course-file';
import { openCourse } from '../content/files';
import { systemClock } from '../installation';

interface StepRequest {
  name: StepName;
  input: StepInput<StepName>;
  /** As `Date.now()` counts, which is the same on every thread. */
  deadline: number;
}

export const CHECK_TASKS = {
  readLevel({
    file,
    catalogue,
    options,
  }: {
    file: string;
    catalogue: Catalogue;
    options: FileOptions;
  }): Promise<OpenedCourse> {
    return openCourse(file, catalogue, levelOptionsOf(options));
  },

  checkStep({ name, input, deadline }: StepRequest, onProgress: OnProgress): Promise<StepResult<StepName>> {
    return runStep(name, input, {
      clock: systemClock,
      onProgress: (label, fraction) => onProgress({ label, fraction }),
      isOutOfTime: () => Date.now() >= deadline,
    });
  },
};
