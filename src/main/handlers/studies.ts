import type { Saved } from '../../bridge/calls/saving';
import type { STUDY_CALLS, Subject } from '../../bridge/calls/studies';
import type { SubjectLocation } from '../experiments/subjects';
import { spreadsheetChunks } from '../export/csv';
import { saveFile, writeAtomically } from '../storage/files';
import type { CallContext, Handlers, Host } from './context';
import { fileStem } from './file-names';

async function sourceOf(subject: Subject, { library, sweeps }: CallContext): Promise<SubjectLocation> {
  return 'session' in subject ? { log: (await library.find(subject.session)).log } : sweeps.findCell(subject);
}

function saveAs(host: Host, name: string, extension: string, text: string | Iterable<string>): Promise<Saved> {
  return host.save(`${fileStem(name) || 'outrider'}.${extension}`, (target) => saveFile(target, text));
}

export const studyHandlers: Handlers<typeof STUDY_CALLS> = {
  async compare({ a, b }, context) {
    const { tasks, signal, onProgress } = context;
    const sources = { a: await sourceOf(a, context), b: await sourceOf(b, context) };
    return tasks.run('compare', sources, { worker: 'subjects', signal, onProgress });
  },

  async expressiveRange({ subject, x, y }, context) {
    const { tasks, signal, onProgress } = context;
    const source = await sourceOf(subject, context);
    return tasks.run('expressiveRange', { source, x, y }, { worker: 'subjects', signal, onProgress });
  },

  async exportOutcomes({ keys }, { host, library, tasks, signal, onProgress }) {
    const logs = await Promise.all(keys.map(async (key) => (await library.find(key)).log));
    return host.save('outcomes.csv', (target) =>
      writeAtomically(target, (file) =>
        tasks.run('writeOutcomes', { logs, file }, { worker: 'outcomes', signal, onProgress }),
      ),
    );
  },

  saveText: ({ name, extension, text }, { host }) => saveAs(host, name, extension, text),
  saveTable: ({ name, columns, rows }, { host }) =>
    saveAs(host, name, 'csv', spreadsheetChunks({ name, columns, rows: () => rows })),
};
