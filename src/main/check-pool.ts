// Shares the cores among the steps of several courses' checks, and keeps each course's time.
import type { OnProgress } from '../bridge/wire';
import type { RunStep, StepInput, StepName } from '../core/runner/evaluation/check/check-steps';
import { type Course, courseExtent } from '../core/runner/model/course';
import { BUILT } from './installation';
import { CHECK_TASKS } from './tasks/check';
import { createTaskRunner } from './tasks/task-runner';
import { tuneV8 } from './v8-flags';

/**
 * Starting workers takes longer than checking a short course, and doubles the memory that a crowded one needs. So steps
 * run on this thread unless there are this many courses, one is longer than this, or this many steps wait after this long.
 */
const MANY_COURSES = 10;
const LONG_COURSE_METRES = 1000;
const BACKLOG = { steps: 3, afterMs: 1000 };

const PROGRESS_INTERVAL_MS = 100;

export interface CheckPool {
  /** Runs the steps of one course. Those of earlier courses go first. */
  runnerFor(course: Course, onProgress: OnProgress): RunStep;
  dispose(): Promise<void>;
}

interface Step {
  name: StepName;
  input: StepInput<StepName>;
  timer: Timer;
  onProgress: OnProgress;
  /** The lowest goes first. */
  rank: number;
  settle(result: Promise<unknown>): void;
}

interface Timer {
  /** Returns the deadline. */
  start(): number;
  stop(): void;
}

/** It runs while any of a course's steps does, so time spent waiting for other courses does not count. */
function createTimer(limitMs: number): Timer {
  let [running, leftMs, deadline] = [0, limitMs, 0];
  return {
    start() {
      if (running++ === 0) deadline = Date.now() + leftMs;
      return deadline;
    },
    stop() {
      if (--running === 0) leftMs = deadline - Date.now();
    },
  };
}

export function createCheckPool(jobs: number, courseCount: number, timeLimitSeconds = Infinity): CheckPool {
  tuneV8('oracle');
  const tasks = createTaskRunner(BUILT.worker);
  const freeWorkers = Array.from({ length: jobs }, (_, i) => String(i));
  const waiting: Step[] = [];
  /** The oldest first. Only that one's progress is shown. */
  const running: Step[] = [];
  const startedAt = Date.now();
  let courses = 0;
  let reportedAt = 0;
  let isWorthWorkers = courseCount >= MANY_COURSES;

  async function run(step: Step, usesWorker: boolean): Promise<unknown> {
    const worker = freeWorkers.pop() as string;
    running.push(step);
    const request = { name: step.name, input: step.input, deadline: step.timer.start() };
    const onProgress: OnProgress = ({ label, fraction }) => {
      if (running[0] !== step || Date.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
      reportedAt = Date.now();
      // How far an attempt has got says nothing of the time left, so it is not given as a fraction.
      const reached = `${label}, ${Math.floor(100 * (fraction ?? 0))}% of the way`;
      step.onProgress(step.name === 'judge' ? { label: reached, fraction: null } : { label, fraction });
    };
    try {
      return await (usesWorker
        ? tasks.run('checkStep', request, { worker, onProgress })
        : CHECK_TASKS.checkStep(request, onProgress));
    } finally {
      step.timer.stop();
      running.splice(running.indexOf(step), 1);
      freeWorkers.push(worker);
      // Not at once: the step that follows from this one's result must first get its place in the queue.
      setImmediate(dispatch);
    }
  }

  function dispatch(): void {
    isWorthWorkers ||= waiting.length >= BACKLOG.steps && Date.now() - startedAt > BACKLOG.afterMs;
    const usesWorkers = isWorthWorkers && jobs > 1;
    while (waiting.length > 0 && running.length < (usesWorkers ? jobs : 1)) {
      const step = waiting.shift() as Step;
      step.settle(run(step, usesWorkers));
    }
  }

  return {
    runnerFor(course, onProgress) {
      const [zStart, zEnd] = courseExtent(course, 'z');
      isWorthWorkers ||= zEnd - zStart > LONG_COURSE_METRES;
      const [place, timer] = [courses++, createTimer(1000 * timeLimitSeconds)];
      return (name, input) =>
        new Promise((resolve) => {
          // If time is short, the verdicts matter more than the detectors' flags.
          const rank = 2 * place + (name === 'scan' ? 1 : 0);
          const step: Step = { name, input, timer, onProgress, rank, settle: resolve as Step['settle'] };
          waiting.splice(waiting.findLastIndex((other) => other.rank <= rank) + 1, 0, step);
          setImmediate(dispatch);
        });
    },
    dispose() {
      waiting.length = 0;
      return tasks.dispose();
    },
  };
}
