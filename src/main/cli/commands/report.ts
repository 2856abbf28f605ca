import path from 'node:path';
import { Command } from 'commander';
import { reduceAndAnalyse } from '../../analysis';
import { renderReport } from '../../documents';
import { adding } from '../../storage/files';
import { readNotes } from '../../storage/notes';
import { besideLog, findLog, REPORT_FILE } from '../../storage/session-folder';
import { sessionArgument } from '../options';
import { checkReportTarget, saveReport } from '../report-file';
import { examples, type Terminal } from '../terminal';

export function reportCommand(terminal: Terminal): Command {
  return new Command('report')
    .description("write a session's PDF")
    .addArgument(sessionArgument())
    .option('--out <file>', `the file to write (default: ${REPORT_FILE} beside the log)`)
    .addHelpText('after', examples('report runs/baseline', 'report runs/baseline --out baseline.pdf'))
    .action(async (session: string, { out }: { out?: string }) => {
      const log = await findLog(session);
      const file = out ?? besideLog(log, REPORT_FILE);
      await checkReportTarget(file);
      const { results } = await reduceAndAnalyse(log, { onProgress: terminal.onProgress });
      const pdf = await renderReport(results, await readNotes(log), terminal.onProgress);
      await saveReport(file, pdf).catch(adding('--out can name another place.'));
      terminal.print({ file: path.resolve(file) }, `Wrote ${file}`);
    });
}
