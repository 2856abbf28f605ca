// The commands and their flags, from the definitions that the command line parses with.
import type { Command } from 'commander';
import { COMMANDS } from '../../src/main/cli/commands';
import type { Terminal } from '../../src/main/cli/terminal';
import { code, codeList, table } from './markdown';

function rowsOf(command: Command, parents: string[] = []): string[][] {
  const names = [...parents, command.name()];
  if (command.commands.length > 0) return command.commands.flatMap((child) => rowsOf(child, names));
  const usage = [...names, ...command.registeredArguments.map((argument) => argument.name().toUpperCase())];
  return [[code(usage.join(' ')), command.description(), codeList(command.options.map(({ long }) => long))]];
}

export function commandsReference(): string {
  // A command uses its terminal only when it runs.
  const rows = COMMANDS.flatMap((create) => rowsOf(create({} as Terminal)));
  return table(['Command', 'Use it to', 'Options'], rows);
}
