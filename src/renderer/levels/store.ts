// The list of levels, which are checked one after another in a worker. It outlives a change of view.
import { create } from 'zustand';
import { messageOf } from '../../core/input-error';
import { CHECK_JOB } from '../../core/registry/jobs';
import { scenarioNamed } from '../../core/registry/scenarios';
import { scoreCourse } from '../../core/runner/evaluation/check/score-course';
import { runnerContent } from '../../core/runner/model/content';
import type { Scope } from '../../core/runner/oracle/verdict';
import type { CheckedLevel, LevelResult } from '../../core/runner/report/checked-level';
import { scorerErrors } from '../../core/runner/report/scorer-views';
import { bridge } from '../host';
import { startPageScorer } from '../live/live-scoring';
import { showView } from '../stores/navigation';
import { clock } from '../workers/clock';
import { createJobWorkers, type JobWorkers } from '../workers/job-workers';
import { configFor, isSameSettings, type LevelSettings, settingsInForce } from './settings';
import type { LevelSource } from './sources';

export interface Level extends CheckedLevel {
  source: LevelSource;
  /** Those behind its result or its error. */
  settings: LevelSettings | null;
  isQueued: boolean;
}

interface Levels {
  levels: Level[];
  /** Sources' ids. */
  selectedId: string | null;
  checkingId: string | null;
  scope: Scope;
}

export const useLevels = create<Levels>(() => ({ levels: [], selectedId: null, checkingId: null, scope: 'track' }));

/** Of the queue that is being worked through. Stopping ends them, and a job of theirs then never settles. */
let workers: JobWorkers | null = null;

async function check({ read }: LevelSource, settings: LevelSettings, pool: JobWorkers): Promise<LevelResult> {
  const { course, catalogue } = await read(settings.catalogue, settings.options);
  const { preset, config } = configFor(course, settings);
  scenarioNamed('runner').review(config, { ...runnerContent(course), catalogue, ...settings.scorers });
  const request = { course, config, catalogue };
  const found = await Promise.race([pool.offload(CHECK_JOB, request), pool.failure]);
  const scored = await scoreCourse(request, found, {
    ...settings.scorers,
    start: startPageScorer,
    clock,
    appVersion: (await bridge().call('appInfo', null)).appVersion,
    signal: {
      get aborted() {
        return workers !== pool;
      },
    },
  });
  return { ...request, preset, check: scored, warnings: [...scorerErrors(scored.scorers), ...found.warnings] };
}

async function workThroughQueue(): Promise<void> {
  for (;;) {
    const level = useLevels.getState().levels.find(({ isQueued }) => isQueued);
    if (!level) return stopChecking();
    const pool = workers ?? createJobWorkers();
    workers = pool;
    useLevels.setState({ checkingId: level.source.id });
    const settings = settingsInForce();
    const outcome = await check(level.source, settings, pool).then(
      (result) => ({ result, error: null }),
      (error) => ({ result: null, error: messageOf(error) }),
    );
    if (workers !== pool) return;
    const done = { ...level, ...outcome, settings, isQueued: false };
    useLevels.setState(({ levels }) => ({ levels: levels.map((one) => (one === level ? done : one)) }));
    // A worker that has failed takes no more jobs.
    if (outcome.error !== null) endWorkers();
  }
}

function endWorkers(): void {
  workers?.dispose();
  workers = null;
}

function changeQueue(change: (levels: Level[]) => Level[]): void {
  const { levels: before, checkingId } = useLevels.getState();
  const levels = change(before);
  useLevels.setState({ levels });
  if (levels.some((level) => level.source.id === checkingId && before.includes(level))) return;
  endWorkers();
  void workThroughQueue();
}

function queued(source: LevelSource): Level {
  return { source, file: source.name, result: null, error: null, settings: null, isQueued: true };
}

/** Adds them to the list, and shows the first. */
export function checkLevels(sources: readonly LevelSource[]): void {
  const added = new Map(sources.map((source) => [source.id, queued(source)]));
  changeQueue((levels) => [...levels.filter(({ source }) => !added.has(source.id)), ...added.values()]);
  useLevels.setState({ selectedId: sources[0].id });
  showView('levels');
}

/** Reads their files again too. */
export function checkAgain(isWanted: (level: Level) => boolean): void {
  changeQueue((levels) => levels.map((level) => (isWanted(level) ? queued(level.source) : level)));
}

/** Gives up on the level that is being checked, and goes on to the next. */
export function skipLevel(): void {
  const { checkingId } = useLevels.getState();
  changeQueue((levels) => levels.map((one) => (one.source.id === checkingId ? { ...one, isQueued: false } : one)));
}

export function stopChecking(): void {
  endWorkers();
  useLevels.setState(({ levels }) => ({
    checkingId: null,
    levels: levels.map((level) => (level.isQueued ? { ...level, isQueued: false } : level)),
  }));
}

export function clearLevels(): void {
  stopChecking();
  useLevels.setState({ levels: [], selectedId: null });
}

export function isStale(level: Level, settings: LevelSettings): boolean {
  return level.settings !== null && !isSameSettings(level.settings, settings);
}
