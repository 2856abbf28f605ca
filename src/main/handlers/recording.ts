import type { SessionKey } from '../../bridge/calls/library';
import type { RECORDING_CALLS } from '../../bridge/calls/recording';
import { InputError } from '../../core/input-error';
import { ANALYSIS_FILE } from '../../core/runner/truth/analysis-line';
import { createHeader } from '../../core/session/log';
import { beginAttempt } from '../experiments/played-runs';
import { newOrigin } from '../installation';
import { createLog, type LogWriter } from '../storage/log-writer';
import { besideLog, folderNameFor, makeNewFolder } from '../storage/session-folder';
import { appendDerivedLines } from '../storage/side-files';
import type { Handlers } from './context';

interface Recording {
  writer: LogWriter;
  nextBatch: number;
  /** Settles when the last write in line has: a retry can arrive while its first attempt is still being written. */
  queue: Promise<unknown>;
}

export function createRecordingHandlers(): Handlers<typeof RECORDING_CALLS> {
  const recordings = new Map<SessionKey, Recording>();

  return {
    async createSession({ plan, display, run }, context) {
      const { library } = context;
      const header = createHeader(plan, newOrigin(display));
      const folder = await (run ? beginAttempt(run, context) : makeNewFolder(library.folder, folderNameFor(header)));
      const writer = await createLog(folder, header);
      const key = library.admit(writer.log);
      recordings.set(key, { writer, nextBatch: 0, queue: Promise.resolve() });
      return { key, header };
    },

    async appendLog({ key, batch, lines }) {
      const recording = recordings.get(key);
      if (!recording) throw new InputError('That session is no longer being recorded, so its log cannot be added to.');
      const written = recording.queue.then(async () => {
        if (batch < recording.nextBatch) return;
        if (batch > recording.nextBatch) throw new Error(`Found batch ${batch}, expected ${recording.nextBatch}.`);
        await recording.writer.append(lines);
        recording.nextBatch++;
      });
      recording.queue = written.catch(() => {});
      await written;
      return null;
    },

    async appendAnalysis({ key, line }, { library }) {
      await appendDerivedLines(besideLog((await library.find(key)).log, ANALYSIS_FILE), [line]);
      return null;
    },

    async closeSession({ key }) {
      const recording = recordings.get(key);
      recordings.delete(key);
      await recording?.queue.then(recording.writer.finish);
      return null;
    },
  };
}
