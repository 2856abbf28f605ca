// What a session's results are saved as. The PDF libraries take a while to load, so they load on first use.
import { writeFile } from 'node:fs/promises';
import { Zip, ZipDeflate } from 'fflate';
import type { OnProgress } from '../bridge/wire';
import type { Table } from '../core/analysis/table';
import type { ReportText, Results } from '../core/session/results';
import { spreadsheetChunks } from './export/csv';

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
