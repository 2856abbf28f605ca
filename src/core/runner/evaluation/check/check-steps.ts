// The slow steps of a check. Their inputs and results are plain data, so any thread can run them.
import type { Clock } from '../../../session/time';
import type { DifficultyRequest } from '../../difficulty/measure';
import type { Difficulty } from '../../difficulty/result';
import type { Ruling } from '../../oracle/verdict';
import type { JudgeRequest } from './judge-course';
import type { CheckRequest, CourseScan, ScanWatch } from './scan-course';

interface Steps {
  scan: [CheckRequest, CourseScan];
  judge: [JudgeRequest, Ruling];
  difficulty: [DifficultyRequest, Difficulty];
}

export type StepName = keyof Steps;
export type StepInput<Name extends StepName> = Steps[Name][0];
export type StepResult<Name extends StepName> = Steps[Name][1];
export type RunStep = <Name extends StepName>(name: Name, input: StepInput<Name>) => Promise<StepResult<Name>>;

/** Each imports its code on demand, so that a thread loads only the WebAssembly that it uses. */
const STEPS: { [Name in StepName]: (input: StepInput<Name>, watch: ScanWatch) => Promise<StepResult<Name>> } = {
  scan: async (request, watch) => (await import('./scan-course')).scanCourse(request, watch),
  async judge({ question, scope, searchBudget }, { onProgress, isOutOfTime }) {
    const { judgeScope } = await import('../../oracle/judge');
    const { id } = question.stretch;
    const stage = `judging ${id === 'course' ? 'the whole course' : id}, ${scope}`;
    return judgeScope(question, scope, {
      ...(searchBudget && { isBrief: true, budget: searchBudget }),
      onProgress: (share) => onProgress?.(stage, share),
      isOutOfTime,
    });
  },
  difficulty: async (request, { isOutOfTime }) =>
    (await import('../../difficulty/measure')).measureDifficulty(request, isOutOfTime),
};

export function runStep<Name extends StepName>(
  name: Name,
  input: StepInput<Name>,
  watch: ScanWatch,
): Promise<StepResult<Name>> {
  return STEPS[name](input, watch);
}

/** Runs one step at a time on this thread, with no time limit. */
export function runStepsHere(clock: Clock): RunStep {
  let last: Promise<unknown> = Promise.resolve();
  return (name, input) => {
    const result = last.then(() => runStep(name, input, { clock }));
    last = result;
    return result;
  };
}
