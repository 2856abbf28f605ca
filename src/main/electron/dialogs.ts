import path from 'node:path';
import { app, type BrowserWindow, dialog } from 'electron';
import { InputError } from '../../core/input-error';
import type { Host } from '../handlers/context';
import { exists } from '../storage/files';

export function nativeDialogs(parent: () => BrowserWindow): Pick<Host, 'save' | 'chooseFolder' | 'chooseGenerator'> {
  let lastFolder: string | undefined;
  return {
    async save(fileName, write) {
      const extension = path.extname(fileName);
      const { canceled, filePath } = await dialog.showSaveDialog(parent(), {
        defaultPath: path.join(lastFolder ?? app.getPath('documents'), fileName),
        filters: [{ name: extension.slice(1).toUpperCase(), extensions: [extension.slice(1)] }],
        properties: ['showOverwriteConfirmation', 'createDirectory'],
      });
      if (canceled) return { outcome: 'cancelled' };
      // Linux adds no extension, and so has not asked about replacing the file that has one.
      const file = filePath.toLowerCase().endsWith(extension) ? filePath : filePath + extension;
      if (file !== filePath && (await exists(file))) {
        throw new InputError(`${file} already exists. To replace it, choose it by its whole name.`);
      }
      lastFolder = path.dirname(file);
      await write(file);
      return { outcome: 'saved', fileName: path.basename(file), path: file };
    },

    async chooseGenerator() {
      const { canceled, filePaths } = await dialog.showOpenDialog(parent(), {
        title: 'Choose a generator to run',
        filters: [{ name: 'JavaScript', extensions: ['mjs', 'js', 'cjs'] }],
        properties: ['openFile'],
      });
      return canceled ? null : filePaths[0];
    },

    async chooseFolder(current) {
      const { canceled, filePaths } = await dialog.showOpenDialog(parent(), {
        title: 'Choose the library folder',
        defaultPath: current,
        properties: ['openDirectory', 'createDirectory'],
      });
      return canceled ? null : filePaths[0];
    },
  };
}
