import path from 'node:path';
import { Command } from 'commander';
import type { OnProgress } from '../../../bridge/wire';
import { reduceAndAnalyse } from '../../analysis';
import { renderReport, renderSetReport, setReportFile } from '../../documents';
import { runOnAllCores } from '../../job-pool';
import { isLabelSet } from '../../labels/sources';
import { withAdvice } from '../../storage/files';
import { readNotes } from '../../storage/notes';
import { besideLog, findLog, REPORT_FILE } from '../../storage/session-folder';
import { LABEL_TASKS } from '../../tasks/labels';
import { warnOfDamagedLabels } from '../label-warnings';
import { checkReportTarget, saveReport } from '../report-file';
import { examples, type Terminal } from '../terminal';

async function sessionPdf(log: string, onProgress: OnProgress): Promise<Uint8Array> {
  const { results } = await reduceAndAnalyse(log, { onProgress, runJobs: runOnAllCores });
  return renderReport(results, await readNotes(log), onProgress);
}

async function setPdf(file: string, onProgress: OnProgress): Promise<Uint8Array> {
  return renderSetReport(file, await LABEL_TASKS.labelFindings({ kind: 'set', file }, onProgress));
}

export function reportCommand(terminal: Terminal): Command {
  return new Command('report')
    .description('write the PDF of a session or a label set')
    .argument('<session>', "a session's folder or its log, or a label set")
    .option(
      '--out <file>',
      `the file to write (default: ${REPORT_FILE} beside the log, or NAME.report.pdf beside a set)`,
    )
    .addHelpText(
      'after',
      examples('report runs/baseline', 'report runs/baseline --out baseline.pdf', 'report study.json'),
    )
    .action(async (given: string, { out }: { out?: string }) => {
      const isSet = await isLabelSet(given);
      const source = isSet ? given : await findLog(given);
      const file = out ?? (isSet ? setReportFile(source) : besideLog(source, REPORT_FILE));
      await checkReportTarget(file);
      await warnOfDamagedLabels(terminal, { kind: isSet ? 'set' : 'session', file: source });
      const pdf = await (isSet ? setPdf : sessionPdf)(source, terminal.onProgress);
      await saveReport(file, pdf).catch(withAdvice('--out can name another place.'));
      terminal.print({ file: path.resolve(file) }, `Wrote ${file}`);
    });
}
