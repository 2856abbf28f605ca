// The commands and their flags, from the definitions that the command line parses with.
import type { Argument, Command } from 'commander';
import { COMMANDS } from '../../src/main/cli/commands';
import type { Terminal } from '../../src/main/cli/terminal';
import { code, codeList, table } from './markdown';

function argumentText(argument: Argument): string {
  const text = argument.name().toUpperCase() + (argument.variadic ? '...' : '');
  return argument.required ? text : `[${text}]`;
}

function rowsOf(command: Command, parents: string[] = []): string[][] {
  const names = [...parents, command.name()];
  if (command.commands.length > 0) return command.commands.flatMap((child) => rowsOf(child, names));
  const usage = [...names, ...command.registeredArguments.map(argumentText)];
  return [[code(usage.join(' ')), command.description(), codeList(command.options.flatMap(({ long }) => long ?? []))]];
}

export function commandsReference(): string {
  // A command uses its terminal only when it runs.
  const rows = COMMANDS.flatMap((create) => rowsOf(create({} as Terminal)));
  return table(['Command', 'Use it to', 'Options'], rows);
}
