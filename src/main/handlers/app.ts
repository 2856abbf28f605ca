import type { APP_CALLS } from '../../bridge/calls/app';
import { InputError } from '../../core/input-error';
import { APP_VERSION, describeHardware } from '../installation';
import { rememberLibraryFolder } from '../library/location';
import type { Handlers } from './context';

export const appHandlers: Handlers<typeof APP_CALLS> = {
  async appInfo(_, { host, library, toOpen }) {
    return {
      appVersion: APP_VERSION,
      host: host.kind,
      hardware: describeHardware(),
      libraryFolder: library.folder,
      canChooseLibrary: host.chooseFolder !== undefined,
      toOpen,
      doctor: host.onChecks !== undefined,
    };
  },

  async chooseLibrary(_, { host, library }) {
    if (!host.chooseFolder) throw new InputError('To use another library, run "outrider open --library FOLDER".');
    const libraryFolder = await host.chooseFolder(library.folder);
    if (libraryFolder === null) return null;
    await rememberLibraryFolder(libraryFolder);
    library.folder = libraryFolder;
    return { libraryFolder };
  },

  async reportChecks(checks, { host }) {
    host.onChecks?.(checks);
    return null;
  },

  confirmClose: async (_, { host }) => (await host.confirmClose?.()) ?? true,

  async showSavedFile({ key }, { host }) {
    await host.showSavedFile?.(key);
    return null;
  },

  async readyToClose(_, { host }) {
    host.onReadyToClose?.();
    return null;
  },
};
