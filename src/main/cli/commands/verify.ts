import { Command } from 'commander';
import { formatCount } from '../../../core/analysis/format';
import { ticksToSeconds } from '../../../core/session/time';
import type { Verification } from '../../../core/session/verify';
import { verifyLog } from '../../headless';
import { findLog } from '../../storage/session-folder';
import { sessionArgument } from '../options';
import { EXIT, examples, type Terminal } from '../terminal';

function describe(verification: Verification): [text: string, exitCode: number] {
  switch (verification.outcome) {
    case 'match': {
      const { ticks, digest, complete } = verification;
      if (digest === null) return ['Not verified: the log was cut within its first second.', EXIT.checkFailed];
      const extent = complete ? '' : ' The session was interrupted, so that is as far as its last whole second.';
      return [`Verified: ${formatCount(ticks, 'tick')} came out as logged.${extent}\nDigest ${digest}`, EXIT.done];
    }
    case 'mismatch': {
      const { tick, message } = verification;
      return [`Mismatch at tick ${tick} (${ticksToSeconds(tick)} s): ${message}.`, EXIT.checkFailed];
    }
    case 'other-version': {
      const { logged, current } = verification;
      return [
        `Not verified: the log is of simulation version ${logged}, and this Outrider runs version ${current}. That is no mismatch; verify it with the Outrider that recorded it.`,
        EXIT.badInput,
      ];
    }
  }
}

export function verifyCommand(terminal: Terminal): Command {
  return new Command('verify')
    .description('simulate a session again, and name the first tick at which its log differs')
    .addArgument(sessionArgument())
    .addHelpText('after', examples('verify runs/baseline'))
    .action(async (session: string) => {
      const verification = await verifyLog(await findLog(session), terminal.onProgress);
      const [text, exitCode] = describe(verification);
      terminal.print({ verified: exitCode === EXIT.done, ...verification }, text, exitCode);
    });
}
