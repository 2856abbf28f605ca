// Writes results as a PDF or a zip of CSV files. The PDF libraries are slow to load, so they load on first use.
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { Zip, ZipDeflate } from 'fflate';
import type { OnProgress } from '../bridge/wire';
import type { Table } from '../core/analysis/table';
import type { LabelFindings } from '../core/runner/evaluation/labels/findings';
import { labelSetReport } from '../core/runner/report/pdf/label-set-report';
import type { ReportText, Results } from '../core/session/results';
import { spreadsheetChunks } from './export/csv';
import { APP_VERSION, systemClock } from './installation';
import { readLabelSet } from './labels/sources';

export async function renderReport(results: Results, text: ReportText, onProgress: OnProgress): Promise<Uint8Array> {
  onProgress({ label: 'Writing the PDF', fraction: null });
  const { renderPdf } = await import('./report/pdf');
  return renderPdf(results.report(text));
}

/** Streams the tables into one zip, a CSV file each. */
export async function writeCsvZip(tables: readonly Table[], file: string, onProgress: OnProgress): Promise<void> {
  function* zipped(): Generator<Uint8Array> {
    const ready: Uint8Array[] = [];
    const zip = new Zip((error, bytes) => {
      if (error) throw error;
      ready.push(bytes);
    });
    for (const [index, table] of tables.entries()) {
      const entry = new ZipDeflate(`${table.name}.csv`);
      onProgress({ label: `Writing ${entry.filename}`, fraction: index / tables.length });
      zip.add(entry);
      for (const chunk of spreadsheetChunks(table)) {
        entry.push(Buffer.from(chunk));
        yield* ready.splice(0);
      }
      entry.push(new Uint8Array(), true);
    }
    zip.end();
    yield* ready;
  }
  await writeFile(file, zipped());
}

/** `study.report.pdf` beside `study.json`. */
export function setReportFile(setFile: string): string {
  const { dir, name } = path.parse(setFile);
  return path.join(dir, `${name}.report.pdf`);
}

export async function renderSetReport(setFile: string, findings: LabelFindings): Promise<Uint8Array> {
  const origin = { name: path.parse(setFile).name, date: systemClock.wallClock(), appVersion: APP_VERSION };
  const { renderPdf } = await import('./report/pdf');
  return renderPdf(labelSetReport(await readLabelSet(setFile), findings, origin));
}
