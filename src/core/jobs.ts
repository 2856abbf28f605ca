// Slow, pure work that a live session must keep off the page's thread. Inputs and results are plain data.
import type { CheckRequest, CourseCheck } from './runner/check/check-course';
import type { BakeRequest, BakeResult } from './runner/navigation/chunks';
import type { Question } from './runner/oracle/verdict';
import type { AnalysisLine, AnalysisRequest } from './runner/truth/analysis-line';
import type { Clock } from './session/time';

interface Jobs {
  analyse: { input: AnalysisRequest; result: AnalysisLine };
  bake: { input: BakeRequest; result: BakeResult };
  check: { input: CheckRequest; result: CourseCheck };
  minimalRemoval: { input: Question; result: string[] | null };
}

export type JobName = keyof Jobs;
export type JobInput<Name extends JobName> = Jobs[Name]['input'];
export type JobResult<Name extends JobName> = Jobs[Name]['result'];

/** Runs a job somewhere: in a worker for a live session, in place for a headless one. */
export type Offload = <Name extends JobName>(name: Name, input: JobInput<Name>) => Promise<JobResult<Name>>;

// Loaded on demand, so that a thread pays only for the WebAssembly it uses.
const JOBS: { [Name in JobName]: (input: JobInput<Name>, clock: Clock) => Promise<JobResult<Name>> } = {
  analyse: async (request) => (await import('./runner/truth/analyse')).analyse(request),
  bake: async (request, clock) => (await import('./runner/navigation/bake')).bakeChunks(request, clock),
  check: async (request, clock) => (await import('./runner/check/check-course')).checkCourse(request, clock),
  minimalRemoval: async (question) => (await import('./runner/oracle/minimal-removal')).findMinimalRemoval(question),
};

/** Runs jobs on the calling thread: what a worker, or a headless session, uses. */
export function runJobsHere(clock: Clock): Offload {
  return (name, input) => JOBS[name](input, clock);
}
