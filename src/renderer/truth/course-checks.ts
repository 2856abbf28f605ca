// Checks courses one after another in a worker, with the settings of the Run view.
import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../core/input-error';
import { CHECK_JOB } from '../../core/registry/jobs';
import type { CheckRequest, CourseCheck } from '../../core/runner/evaluation/check/check-course';
import type { Catalogue } from '../../core/runner/model/catalogue';
import { parseCourse } from '../../core/runner/model/course';
import { buildShapeLibrary } from '../../core/runner/model/shapes';
import { type OpenedCourse, readCourse } from '../../formats/course-file';
import { bytesOf } from '../content/picked-files';
import { createJobWorkers, type JobWorkers } from '../workers/job-workers';

export interface CourseSource {
  name: string;
  read(catalogue: Catalogue): Promise<OpenedCourse>;
}

/** An entry with neither a check nor an error is still waiting. */
export interface CheckEntry {
  name: string;
  check?: CourseCheck;
  error?: string;
}

export function fileSource(file: File): CourseSource {
  return {
    name: file.name,
    read: async (catalogue) => readCourse(await bytesOf(file), file.name, { catalogue }),
  };
}

export function exampleSource(name: string, json: unknown): CourseSource {
  return {
    name,
    read: async (catalogue) => ({ course: parseCourse(json, `${name}.json`, buildShapeLibrary(catalogue)), catalogue }),
  };
}

/** Starting again, or unmounting, ends the check that is under way. */
export function useCourseChecks(
  settings: Omit<CheckRequest, 'course'>,
): [CheckEntry[], (sources: CourseSource[]) => Promise<void>] {
  const [entries, setEntries] = useState<CheckEntry[]>([]);
  const current = useRef<{ workers: JobWorkers } | null>(null);

  useEffect(() => () => current.current?.workers.dispose(), []);

  async function start(sources: CourseSource[]): Promise<void> {
    current.current?.workers.dispose();
    const run = { workers: createJobWorkers() };
    current.current = run;
    setEntries(sources.map(({ name }) => ({ name })));

    async function check(opened: OpenedCourse): Promise<CourseCheck> {
      const { offload, failure, dispose } = run.workers;
      return Promise.race([offload(CHECK_JOB, { ...settings, ...opened }), failure]).catch((error) => {
        // A worker that has failed takes no more jobs.
        dispose();
        run.workers = createJobWorkers();
        throw error;
      });
    }

    for (const [index, { name, read }] of sources.entries()) {
      const entry = await read(settings.catalogue)
        .then(check)
        .then(
          (result): CheckEntry => ({ name, check: result }),
          (error): CheckEntry => ({ name, error: messageOf(error) }),
        );
      if (current.current !== run) return;
      setEntries((all) => all.with(index, entry));
    }
    run.workers.dispose();
  }

  return [entries, start];
}
