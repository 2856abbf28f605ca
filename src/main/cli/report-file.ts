import { open } from 'node:fs/promises';
import path from 'node:path';
import { InputError } from '../../core/input-error';
import { ensureFolder, exists, onFile, saveFile } from '../storage/files';

const PDF_MARK = '%PDF-';

/** A report may replace another PDF, but a slip in --out must not cost the user a log or a config. */
export async function checkReportTarget(file: string): Promise<void> {
  if (!(await exists(file))) return;
  const start = await onFile('write', file, async () => {
    const handle = await open(file);
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(PDF_MARK.length)).finally(() => handle.close());
    return buffer.toString('latin1', 0, bytesRead);
  });
  if (start !== '' && start !== PDF_MARK) {
    throw new InputError(`${file} exists and is not a PDF, so it was left as it is. Choose another name.`);
  }
}

export async function saveReport(file: string, pdf: Uint8Array): Promise<void> {
  await ensureFolder(path.dirname(file));
  await saveFile(file, pdf);
}
