import { Command } from 'commander';
import { reduceAndAnalyse } from '../../analysis';
import { runOnAllCores } from '../../job-pool';
import { findLog } from '../../storage/session-folder';
import { warnOfDamagedLabels } from '../label-warnings';
import { sessionArgument } from '../options';
import { summaryText } from '../summary-text';
import { examples, type Terminal } from '../terminal';

export function summaryCommand(terminal: Terminal): Command {
  return new Command('summary')
    .description("recompute a session's figures from its log")
    .addArgument(sessionArgument())
    .addHelpText('after', examples('summary runs/baseline', 'summary runs/baseline --json | jq .metrics'))
    .action(async (session: string) => {
      const log = await findLog(session);
      await warnOfDamagedLabels(terminal, { kind: 'session', file: log });
      const { results } = await reduceAndAnalyse(log, { onProgress: terminal.onProgress, runJobs: runOnAllCores });
      terminal.print(results.summary(), summaryText(results));
    });
}
