import path from 'node:path';
import { app, type BrowserWindow, dialog, type OpenDialogOptions } from 'electron';
import { InputError } from '../../core/input-error';
import { PLUG_IN_EXTENSIONS } from '../../core/runner/model/plug-in-info';
import { COURSE_EXTENSIONS } from '../../formats/course-file';
import type { Host } from '../handlers/context';
import { exists } from '../storage/files';
import type { ChooserKind } from './menu';
import { changeProfile } from './profile';

/** Linux and Windows have no dialog that takes either a file or a folder. */
const OPEN_DIALOGS: Record<ChooserKind, OpenDialogOptions> = {
  session: { title: 'Open a session', filters: [{ name: 'Session logs', extensions: ['jsonl'] }] },
  sweep: { title: "Open a sweep's folder", properties: ['openDirectory'] },
  'label-set': { title: 'Open a label set', filters: [{ name: 'Label sets', extensions: ['json'] }] },
  course: { title: 'Open a course', filters: [{ name: 'Courses', extensions: COURSE_EXTENSIONS }] },
  levels: {
    title: 'Choose levels to check',
    filters: [{ name: 'Levels', extensions: COURSE_EXTENSIONS }],
    properties: ['openFile', 'multiSelections'],
  },
  'level-folder': { title: 'Choose a folder of levels to check', properties: ['openDirectory'] },
};

/** Starts in the folder that holds `latest`. Empty if the user cancels. */
export async function chooseToOpen(parent: BrowserWindow, kind: ChooserKind, latest?: string): Promise<string[]> {
  const defaultPath = latest ? path.dirname(latest) : app.getPath('documents');
  return (await dialog.showOpenDialog(parent, { properties: ['openFile'], defaultPath, ...OPEN_DIALOGS[kind] }))
    .filePaths;
}

/** `onSaved` returns the file's key. */
export function nativeDialogs(
  parent: BrowserWindow,
  onSaved: (file: string) => string,
): Pick<Host, 'save' | 'chooseFolder' | 'choosePlugIn'> {
  let lastFolder: string | undefined;
  return {
    async save(fileName, write) {
      const extension = path.extname(fileName);
      const { canceled, filePath } = await dialog.showSaveDialog(parent, {
        title: 'Save',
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
      return { outcome: 'saved', fileName: path.basename(file), path: file, key: onSaved(file) };
    },

    async choosePlugIn(kind) {
      const { canceled, filePaths } = await dialog.showOpenDialog(parent, {
        title: `Choose a ${kind} to run`,
        filters: [{ name: 'JavaScript, Python or a manifest', extensions: PLUG_IN_EXTENSIONS }],
        properties: ['openFile'],
      });
      return canceled ? null : filePaths[0];
    },

    async chooseFolder(current) {
      const { canceled, filePaths } = await dialog.showOpenDialog(parent, {
        title: 'Choose the library folder',
        defaultPath: current,
        properties: ['openDirectory', 'createDirectory'],
      });
      if (canceled) return null;
      changeProfile({ libraryFolder: filePaths[0] });
      return filePaths[0];
    },
  };
}
