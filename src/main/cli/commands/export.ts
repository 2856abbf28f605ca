import path from 'node:path';
import { Command } from 'commander';
import { reduceAndAnalyse } from '../../analysis';
import { writeCsvFolder } from '../../export/csv';
import { findLog } from '../../storage/session-folder';
import { warnOfDamagedLabels } from '../label-warnings';
import { sessionArgument } from '../options';
import { examples, type Terminal } from '../terminal';

export function exportCommand(terminal: Terminal): Command {
  return new Command('export')
    .description("write a session's tables as CSV files")
    .addArgument(sessionArgument())
    .requiredOption('--out <dir>', 'the folder to write them in; an earlier export there is replaced')
    .addHelpText('after', examples('export runs/baseline --out tables'))
    .action(async (session: string, { out }: { out: string }) => {
      const log = await findLog(session);
      await warnOfDamagedLabels(terminal, { kind: 'session', file: log });
      const { results } = await reduceAndAnalyse(log, { onProgress: terminal.onProgress });
      terminal.onProgress({ label: 'Writing the tables', fraction: null });
      const files = await writeCsvFolder(results.tables(), out);
      terminal.print(
        { files: files.map((file) => path.resolve(file)) },
        files.map((file) => `Wrote ${file}`).join('\n'),
      );
    });
}
