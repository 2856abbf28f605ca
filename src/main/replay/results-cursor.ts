// A session's results as they stood at a tick. Reducers cannot run backward, so going back starts them again.

import { createResults } from '../../core/registry/sessions';
import type { SessionHeader } from '../../core/session/header';
import type { Results } from '../../core/session/results';
import { type LoggedEvent, openLog } from '../storage/log-reader';
import { isRecording } from '../storage/recording-marker';
import { readSideFiles, sideFileRevision } from '../storage/side-files';

/** Await each call before the next. The results are good until then. */
export type ResultsCursor = (tick: number) => Promise<Results>;

interface Pass {
  results: Results;
  /** The tick of the last event applied. */
  tick: number;
  /** Read, and not yet applied. */
  ahead: LoggedEvent[];
  lastRead?: LoggedEvent;
  sideRevisions: string;
}

function startPass(header: SessionHeader): Pass {
  return { results: createResults(header), tick: 0, ahead: [], sideRevisions: '' };
}

/** False if more must be read to reach `tick`. */
function applyUpTo(pass: Pass, tick: number): boolean {
  const later = pass.ahead.findIndex(({ event }) => event.tick > tick);
  for (const { event } of pass.ahead.splice(0, later < 0 ? pass.ahead.length : later)) {
    pass.results.apply(event);
    pass.tick = event.tick;
  }
  return later >= 0;
}

/** Verdicts and labels have no tick, so every tick gets them as they stand today. */
async function takeSideFiles(pass: Pass, log: string): Promise<void> {
  const { sideFiles } = pass.results;
  const revisions = (await Promise.all(sideFiles.map((side) => sideFileRevision(side, log)))).join();
  if (revisions !== pass.sideRevisions) await readSideFiles(sideFiles, log);
  pass.sideRevisions = revisions;
}

/** It holds no file open between calls. */
export async function openResultsCursor(log: string): Promise<ResultsCursor> {
  const { header, batches } = await openLog(log);
  let pass = startPass(header);
  return async (tick) => {
    if (pass.tick > tick) pass = startPass(header);
    await takeSideFiles(pass, log);
    if (applyUpTo(pass, tick)) return pass.results;
    const recording = await isRecording(log);
    const readBefore = pass.lastRead?.line ?? 0;
    for await (const batch of batches(pass.lastRead)) {
      pass.ahead = batch.filter(({ line }) => line > readBefore);
      pass.lastRead = batch.at(-1) ?? pass.lastRead;
      if (applyUpTo(pass, tick)) return pass.results;
    }
    pass.results.setRecording(recording);
    return pass.results;
  };
}
