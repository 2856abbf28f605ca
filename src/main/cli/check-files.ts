// What `check --out` writes.
import path from 'node:path';
import { InputError } from '../../core/input-error';
import { type CheckedLevel, levelsTable } from '../../core/runner/report/checked-level';
import { levelsReport } from '../../core/runner/report/pdf/levels-report';
import { csvChunks } from '../export/csv';
import { APP_VERSION, systemClock } from '../installation';
import { ensureFolder, exists, onFile, readStart, saveFile } from '../storage/files';
import { checkReportTarget } from './report-file';

const CSV_START = 'file,track,';

export function checkFilesIn(folder: string): Record<'pdf' | 'csv', string> {
  return { pdf: path.join(folder, 'report.pdf'), csv: path.join(folder, 'verdicts.csv') };
}

/** Call it before the check, so that a mistyped folder costs no time. Only an earlier check's CSV file is replaced. */
export async function prepareCheckFolder(folder: string): Promise<void> {
  const { pdf, csv } = checkFilesIn(folder);
  await ensureFolder(folder);
  await checkReportTarget(pdf);
  if (!(await exists(csv))) return;
  if (!(await onFile('read', csv, () => readStart(csv, 2 * CSV_START.length))).toString().includes(CSV_START)) {
    throw new InputError(`${csv} exists and is not from a check, so it was left as it is. Choose another folder.`);
  }
}

export async function writeCheckFiles(levels: readonly CheckedLevel[], folder: string): Promise<void> {
  const { pdf, csv } = checkFilesIn(folder);
  await saveFile(csv, csvChunks(levelsTable(levels)));
  const { renderPdf } = await import('../report/pdf');
  const origin = { date: systemClock.wallClock(), appVersion: APP_VERSION };
  await saveFile(pdf, await renderPdf(levelsReport(levels, 'track', origin)));
}
