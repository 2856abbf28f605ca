// What `check --out` writes.
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { InputError } from '../../core/input-error';
import { type CheckedLevel, difficultyTable, levelsTable } from '../../core/runner/report/checked-level';
import { levelsReport } from '../../core/runner/report/pdf/levels-report';
import { csvChunks } from '../export/csv';
import { APP_VERSION, systemClock } from '../installation';
import { ensureFolder, exists, onFile, readStart, saveFile } from '../storage/files';
import { checkReportTarget } from './report-file';

const CSV_STARTS = { csv: 'file,track,', difficulty: 'file,stretch,zStart,' };

export function checkFilesIn(folder: string): Record<'pdf' | 'csv' | 'difficulty', string> {
  const [pdf, csv, difficulty] = ['report.pdf', 'verdicts.csv', 'difficulty.csv'].map((name) =>
    path.join(folder, name),
  );
  return { pdf, csv, difficulty };
}

async function isFromCheck(file: string, start: string): Promise<boolean> {
  return (await onFile('read', file, () => readStart(file, 2 * start.length))).toString().includes(start);
}

/** Call it before the check, so that a mistyped folder costs no time. Only an earlier check's CSV files are replaced. */
export async function prepareCheckFolder(folder: string, hasDifficulty: boolean): Promise<void> {
  const files = checkFilesIn(folder);
  await ensureFolder(folder);
  await checkReportTarget(files.pdf);
  for (const name of hasDifficulty ? (['csv', 'difficulty'] as const) : (['csv'] as const)) {
    if (!(await exists(files[name])) || (await isFromCheck(files[name], CSV_STARTS[name]))) continue;
    throw new InputError(
      `${files[name]} exists and is not from a check, so it was left as it is. Choose another folder.`,
    );
  }
}

export async function writeCheckFiles(levels: readonly CheckedLevel[], folder: string): Promise<void> {
  const { pdf, csv, difficulty } = checkFilesIn(folder);
  await saveFile(csv, csvChunks(levelsTable(levels)));
  const stretches = difficultyTable(levels);
  if (stretches) await saveFile(difficulty, csvChunks(stretches));
  else if ((await exists(difficulty)) && (await isFromCheck(difficulty, CSV_STARTS.difficulty))) {
    // An earlier check's file would not match these verdicts.
    await onFile('delete', difficulty, () => rm(difficulty));
  }
  const { renderPdf } = await import('../report/pdf');
  const origin = { date: systemClock.wallClock(), appVersion: APP_VERSION };
  await saveFile(pdf, await renderPdf(levelsReport(levels, 'track', origin)));
}
