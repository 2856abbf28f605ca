import path from 'node:path';
import type { LabelFindings } from '../../core/runner/evaluation/labels/findings';
import { labelSetReport } from '../../core/runner/report/pdf/label-set-report';
import { APP_VERSION, systemClock } from '../installation';
import { readLabelSet } from './sources';

/** `study.report.pdf` beside `study.json`. */
export function setReportFile(setFile: string): string {
  const { dir, name } = path.parse(setFile);
  return path.join(dir, `${name}.report.pdf`);
}

export async function renderSetReport(setFile: string, findings: LabelFindings): Promise<Uint8Array> {
  const origin = { name: path.parse(setFile).name, date: systemClock.wallClock(), appVersion: APP_VERSION };
  // The PDF libraries take a while to load.
  const { renderPdf } = await import('../report/pdf');
  return renderPdf(labelSetReport(await readLabelSet(setFile), findings, origin));
}
