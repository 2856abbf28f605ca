import path from 'node:path';
import type { SessionKey } from '../../bridge/calls/library';
import type { SAVING_CALLS, Saved } from '../../bridge/calls/saving';
import { setReportFile } from '../documents';
import { syncLabels } from '../library/label-holders';
import { findLabelSet } from '../library/label-sets';
import { writeAtomically } from '../storage/files';
import type { CallContext, Handlers } from './context';
import { stemOf } from './file-names';

async function save(
  key: SessionKey,
  task: 'writePdf' | 'writeCsvZip',
  suffix: string,
  { host, library, tasks, signal, onProgress }: CallContext,
): Promise<Saved> {
  const { log } = await library.find(key);
  return host.save((await stemOf(log)) + suffix, (target) =>
    writeAtomically(target, (file) => tasks.run(task, { log, file }, { worker: key, signal, onProgress })),
  );
}

export const savingHandlers: Handlers<typeof SAVING_CALLS> = {
  savePdf: ({ key }, context) => save(key, 'writePdf', '.pdf', context),
  exportCsv: ({ key }, context) => save(key, 'writeCsvZip', '-csv.zip', context),

  async saveSetPdf({ key }, context) {
    const { host, tasks, signal, onProgress } = context;
    const set = await findLabelSet(context, key);
    await syncLabels(context, { kind: 'set', file: set });
    const options = { worker: key, signal, onProgress };
    const findings = await tasks.run('labelFindings', { kind: 'set', file: set }, options);
    return host.save(path.basename(setReportFile(set)), (target) =>
      writeAtomically(target, (file) => tasks.run('writeSetPdf', { set, findings, file }, options)),
    );
  },
};
