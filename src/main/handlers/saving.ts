import type { SessionKey } from '../../bridge/calls/library';
import type { SAVING_CALLS, Saved } from '../../bridge/calls/saving';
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
    writeAtomically(target, (file) => tasks.run(task, { log, file }, { lane: key, signal, onProgress })),
  );
}

export const savingHandlers: Handlers<typeof SAVING_CALLS> = {
  savePdf: ({ key }, context) => save(key, 'writePdf', '.pdf', context),
  exportCsv: ({ key }, context) => save(key, 'writeCsvZip', '-csv.zip', context),
};
