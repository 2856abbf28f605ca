// The thread in which a command runs.
import { workerData } from 'node:worker_threads';
import { Command, CommanderError } from 'commander';
import { toFailure } from '../../bridge/wire';
import { APP_VERSION } from '../installation';
import { COMMANDS } from './commands';
import { refuseFlagsTakenByNpm } from './npm-flags';
import { type CommandData, connectTerminal, EXIT, type Terminal } from './terminal';

const EPILOGUE = `
With no command, Outrider opens the workbench. "outrider COMMAND --help" shows examples.
Exit codes: 0 done, 1 a check failed, 2 bad input, 3 a fault in Outrider, 130 stopped with Ctrl-C.`;

function createProgram(terminal: Terminal, helpWidth?: number): Command {
  const program = new Command('outrider')
    .description('An offline workbench for evaluating procedurally generated game content.')
    .version(APP_VERSION)
    .option('--json', 'print one JSON value, and nothing else, on standard output')
    .configureHelp({ showGlobalOptions: true, helpWidth })
    .configureOutput({ outputError: () => {} })
    .addHelpText('after', EPILOGUE)
    .exitOverride();
  for (const create of COMMANDS) program.addCommand(create(terminal).copyInheritedSettings(program));
  for (const group of program.commands) for (const command of group.commands) command.copyInheritedSettings(program);
  return program;
}

/** Commander's own default command would take a misspelt command for the name of a session. */
function withDefaultCommand(args: string[], program: Command): string[] {
  const known = ['-h', '--help', '-V', '--version', ...program.commands.map((command) => command.name())];
  const first = args.find((arg) => arg !== '--json');
  return first === undefined || (first.startsWith('-') && !args.some((arg) => known.includes(arg)))
    ? ['open', ...args]
    : args;
}

async function main({ args, columns }: CommandData): Promise<void> {
  const terminal = connectTerminal();
  const program = createProgram(terminal, columns);
  program.hook('preSubcommand', (_program, command) => refuseFlagsTakenByNpm(command, args));
  try {
    await program.parseAsync(withDefaultCommand(args, program), { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) {
      const message = error.message.replace(/^error: (.)/, (_, initial) => initial.toUpperCase()).replace('\n', ' ');
      if (error.exitCode !== 0) terminal.fail({ code: 'input', message }, EXIT.badInput);
      return;
    }
    const failure = toFailure(error);
    terminal.fail(failure, failure.code === 'input' ? EXIT.badInput : EXIT.fault);
    if (failure.code !== 'input') console.error(error);
  }
}

// Not awaited: chunks that load on demand may import this one, and would wait for it for ever.
void main(workerData);
