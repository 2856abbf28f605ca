import { Command } from 'commander';
import { formatCount } from '../../../core/analysis/format';
import { ticksToSeconds } from '../../../core/session/time';
import { openLog } from '../../storage/log-reader';
import { findLog } from '../../storage/session-folder';
import { areShortSessions, tuneV8 } from '../../v8-flags';
import { type SessionVerification, type VerdictCounts, verifyStoredSession } from '../../verify';
import { sessionArgument } from '../options';
import { EXIT, examples, type Terminal } from '../terminal';

function describeVerdicts(verdicts: VerdictCounts | null): string {
  if (!verdicts) return '';
  const pending =
    verdicts.pending > 0 ? ` Not stored, so not checked: ${formatCount(verdicts.pending, 'verdict')}.` : '';
  return `\n${formatCount(verdicts.checked, 'stored verdict')} came out the same, witnesses included.${pending}`;
}

function describe(verification: SessionVerification): [text: string, exitCode: number] {
  switch (verification.outcome) {
    case 'match': {
      const { ticks, digest, complete, verdicts } = verification;
      if (digest === null) return ['Not verified: the log was cut within its first second.', EXIT.checkFailed];
      const extent = complete ? '' : ' The log has no end, so it was checked up to its last whole second.';
      return [
        `Verified: ${formatCount(ticks, 'tick')} came out as logged.${extent}${describeVerdicts(verdicts)}\nDigest ${digest}`,
        EXIT.done,
      ];
    }
    case 'mismatch': {
      const { tick, message, damage } = verification;
      return [
        `Mismatch at tick ${tick} (${ticksToSeconds(tick)} s): ${message}.${damage ? `\n${damage}` : ''}`,
        EXIT.checkFailed,
      ];
    }
    case 'verdict-mismatch': {
      const { stretch, message } = verification;
      return [
        `Mismatch in the verdict on stretch ${stretch}: ${message}. The log itself is verified. Delete analysis.jsonl to recompute the verdicts.`,
        EXIT.checkFailed,
      ];
    }
    case 'other-version': {
      const { logged, current } = verification;
      return [
        `Not verified: the log is of simulation version ${logged}, and this Outrider runs version ${current}. This is not a mismatch. Verify it with the Outrider that recorded it.`,
        EXIT.badInput,
      ];
    }
  }
}

export function verifyCommand(terminal: Terminal): Command {
  return new Command('verify')
    .description('simulate and judge a session again, and name the first tick or verdict that differs')
    .addArgument(sessionArgument())
    .addHelpText('after', examples('verify runs/baseline'))
    .action(async (session: string) => {
      const log = await findLog(session);
      if (areShortSessions((await openLog(log, { checksIntegrity: false })).header.limits)) tuneV8('short');
      const verification = await verifyStoredSession(log, terminal.onProgress);
      const [text, exitCode] = describe(verification);
      terminal.print({ verified: exitCode === EXIT.done, ...verification }, text, exitCode);
    });
}
