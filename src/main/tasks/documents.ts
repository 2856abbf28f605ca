import { writeFile } from 'node:fs/promises';
import type { OnProgress } from '../../bridge/wire';
import type { ReportDocument } from '../../core/analysis/report-document';
import type { LabelFindings } from '../../core/runner/evaluation/labels/findings';
import { renderReport, renderSetReport, writeCsvZip } from '../documents';
import { readNotes } from '../storage/notes';
import { reduceOnce } from './latest-log';

/** `file` is a temporary name that the caller renames or removes, so a cancelled worker leaves nothing behind. */
interface Output {
  log: string;
  file: string;
}

export const DOCUMENT_TASKS = {
  async writePdf({ log, file }: Output, onProgress: OnProgress): Promise<void> {
    const { results } = await reduceOnce(log, onProgress);
    await writeFile(file, await renderReport(results, await readNotes(log), onProgress));
  },

  async writeSetPdf({ set, findings, file }: { set: string; findings: LabelFindings; file: string }): Promise<void> {
    await writeFile(file, await renderSetReport(set, findings));
  },

  async writeDocument({ report, file }: { report: ReportDocument; file: string }): Promise<void> {
    const { renderPdf } = await import('../report/pdf');
    await writeFile(file, await renderPdf(report));
  },

  async writeCsvZip({ log, file }: Output, onProgress: OnProgress): Promise<void> {
    await writeCsvZip((await reduceOnce(log, onProgress)).results.tables(), file, onProgress);
  },
};
