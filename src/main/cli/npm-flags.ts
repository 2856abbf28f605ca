import type { Command } from 'commander';
import { InputError } from '../../core/input-error';

/**
 * Without the `--` of `npm start -- run --seed=7`, which PowerShell can drop, npm takes the flags as its own settings.
 * The command would then run with defaults, and say nothing.
 */
export function refuseFlagsTakenByNpm(command: Command, args: string[]): void {
  const { npm_lifecycle_event, npm_package_name } = process.env;
  if (npm_lifecycle_event !== 'start' || npm_package_name !== 'outrider') return;
  if (args.some((arg) => arg.startsWith('--'))) return;
  const taken = [command, ...command.commands]
    .flatMap(({ options }) => options)
    .find((option) => `npm_config_${option.name().replace(/^no-/, '').replaceAll('-', '_')}` in process.env);
  if (!taken) return;
  throw new InputError(
    `npm kept ${taken.long} for itself, because the "--" after "npm start" was missing or PowerShell dropped it. Use "node scripts/start.mjs ${command.name()} …", which works in every shell.`,
  );
}
