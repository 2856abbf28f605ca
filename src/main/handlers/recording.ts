import { once } from 'node:events';
import type { SessionKey } from '../../bridge/calls/library';
import type { RECORDING_CALLS } from '../../bridge/calls/recording';
import { InputError } from '../../core/input-error';
import { createHeader } from '../../core/registry/sessions';
import { ANALYSIS_FILE } from '../../core/runner/evaluation/truth/analysis-line';
import { beginAttempt } from '../experiments/played-runs';
import { newOrigin } from '../installation';
import { saveAnswers } from '../scoring/answers';
import { createLog, type LogWriter } from '../storage/log-writer';
import { markRecording } from '../storage/recording-marker';
import { besideLog, folderNameFor, makeNewFolder } from '../storage/session-folder';
import { appendDerivedLines } from '../storage/side-files';
import type { Handlers } from './context';

interface Recording {
  writer: LogWriter;
  nextBatch: number;
  /** Serialises writes, because a retry can arrive while its first attempt is still being written. */
  queue: Promise<unknown>;
  /** Null while the log is not marked as being recorded. */
  unmark: (() => Promise<void>) | null;
  /** The number of open `holdSession` calls. A replacement can arrive before the dropped call is noticed. */
  holds: number;
  closing: AbortController;
}

function enqueue(recording: Recording, action: () => Promise<void>): Promise<void> {
  const done = recording.queue.then(action);
  recording.queue = done.catch(() => {});
  return done;
}

/** The log is marked as being recorded for as long as a page holds it. */
function updateMarker(recording: Recording): Promise<void> {
  return enqueue(recording, async () => {
    if (recording.holds > 0 && !recording.closing.signal.aborted) {
      recording.unmark ??= await markRecording(recording.writer.log);
    } else {
      await recording.unmark?.();
      recording.unmark = null;
    }
  });
}

export function createRecordingHandlers(): Handlers<typeof RECORDING_CALLS> {
  const recordings = new Map<SessionKey, Recording>();

  return {
    async createSession({ plan, display, run }, context) {
      const { library } = context;
      const header = createHeader(plan, newOrigin(display));
      const folder = await (run ? beginAttempt(run, context) : makeNewFolder(library.folder, folderNameFor(header)));
      const writer = await createLog(folder, header);
      const key = library.register(writer.log);
      const [unmark, closing] = [await markRecording(writer.log), new AbortController()];
      recordings.set(key, { writer, nextBatch: 0, queue: Promise.resolve(), unmark, holds: 0, closing });
      return { key, header };
    },

    async holdSession({ key }, { signal }) {
      const recording = recordings.get(key);
      if (!recording) return null;
      const released = AbortSignal.any([signal, recording.closing.signal]);
      recording.holds++;
      try {
        await updateMarker(recording);
        if (!released.aborted) await once(released, 'abort');
      } finally {
        recording.holds--;
        await updateMarker(recording);
      }
      return null;
    },

    async appendLog({ key, batch, lines }) {
      const recording = recordings.get(key);
      if (!recording) throw new InputError('That session is no longer being recorded, so its log cannot be added to.');
      await enqueue(recording, async () => {
        if (batch < recording.nextBatch) return;
        if (batch > recording.nextBatch) throw new Error(`Found batch ${batch}, expected ${recording.nextBatch}.`);
        await recording.writer.append(lines);
        recording.nextBatch++;
      });
      return null;
    },

    async appendAnalysis({ key, line }, { library }) {
      await appendDerivedLines(besideLog((await library.find(key)).log, ANALYSIS_FILE), [line]);
      return null;
    },

    async appendAnswers({ key, line }, { library }) {
      await saveAnswers((await library.find(key)).log, [line]);
      return null;
    },

    async closeSession({ key }) {
      const recording = recordings.get(key);
      if (!recording) return null;
      recordings.delete(key);
      recording.closing.abort();
      await updateMarker(recording).then(recording.writer.finish);
      return null;
    },
  };
}
