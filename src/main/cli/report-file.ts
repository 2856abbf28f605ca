import { stat } from 'node:fs/promises';
import path from 'node:path';
import { InputError } from '../../core/input-error';
import { ensureFolder, exists, onFile, readStart, saveFile } from '../storage/files';

const PDF_MARK = '%PDF-';

/** A report may replace another PDF, but a mistyped --out must not overwrite a log or a config. */
export async function checkReportTarget(file: string): Promise<void> {
  if (!(await exists(file))) return;
  const mayReplace = await onFile('write', file, async () => {
    // A device or a pipe, such as /dev/null, reads as empty or never answers. A folder fails by itself when it is read.
    const found = await stat(file);
    if (!found.isFile() && !found.isDirectory()) return false;
    return ['', PDF_MARK].includes((await readStart(file, PDF_MARK.length)).toString('latin1'));
  });
  if (!mayReplace) {
    throw new InputError(`${file} exists and is not a PDF, so it was left as it is. Choose another name.`);
  }
}

export async function saveReport(file: string, pdf: Uint8Array): Promise<void> {
  await ensureFolder(path.dirname(file));
  await saveFile(file, pdf);
}
