import path from 'node:path';
import { Command } from 'commander';
import { formatCount, formatNumber } from '../../../core/analysis/format';
import { runsOf } from '../../../core/sweep/grid';
import { reduceAndAnalyse } from '../../analysis';
import { writeCsvFolder } from '../../export/csv';
import { runOnAllCores } from '../../job-pool';
import { isSweepFolder } from '../../library/sweeps';
import { ensureFolder, exists } from '../../storage/files';
import { findLog, logIn } from '../../storage/session-folder';
import { withSweepTables } from '../../sweep/export';
import { missingRuns, openSweep } from '../../sweep/folder';
import { warnOfDamagedLabels } from '../label-warnings';
import { examples, type Terminal } from '../terminal';

async function exportSession(terminal: Terminal, session: string, out: string): Promise<string[]> {
  const log = await findLog(session);
  await warnOfDamagedLabels(terminal, { kind: 'session', file: log });
  const { results } = await reduceAndAnalyse(log, { onProgress: terminal.onProgress, runJobs: runOnAllCores });
  terminal.onProgress({ label: 'Writing the tables', fraction: null });
  return writeCsvFolder(results.tables(), out);
}

async function exportSweep(terminal: Terminal, folder: string, out: string): Promise<string[]> {
  const sweep = await openSweep(folder);
  const missing = (await missingRuns(sweep)).length;
  if (missing > 0) {
    const planned = formatCount(runsOf(sweep.plan).length, 'run');
    terminal.warn(`The tables leave out the ${formatNumber(missing)} of ${planned} that did not finish.`);
  }
  await ensureFolder(out);
  const target = path.join(out, 'session.csv');
  return withSweepTables(sweep, target, terminal.onProgress, (tables) => writeCsvFolder(tables, out));
}

export function exportCommand(terminal: Terminal): Command {
  return new Command('export')
    .description('write the tables of a session, or of all the runs of a sweep, as CSV files')
    .argument('<session>', "a session's folder or its session.jsonl, or a sweep's folder")
    .requiredOption('--out <dir>', 'the folder to write them in; an earlier export there is replaced')
    .addHelpText('after', examples('export runs/baseline --out tables', 'export density-sweep --out tables'))
    .action(async (source: string, { out }: { out: string }) => {
      const isSweep = (await isSweepFolder(source)) && !(await exists(logIn(source)));
      const files = await (isSweep ? exportSweep : exportSession)(terminal, source, out);
      terminal.print(
        { files: files.map((file) => path.resolve(file)) },
        files.map((file) => `Wrote ${file}`).join('\n'),
      );
    });
}
