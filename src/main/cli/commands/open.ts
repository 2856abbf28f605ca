import { once } from 'node:events';
import { Command } from 'commander';
import { InputError } from '../../../core/input-error';
import { builtInCatalogue } from '../../../core/runner/model/content';
import type { Launch } from '../../backend';
import { startBrowserHost } from '../../browser/server';
import { openCourse } from '../../content/files';
import { findLibraryFolder } from '../../library/location';
import { identifyOpenable } from '../../openable';
import { startElectron } from '../electron-process';
import { wholeNumberOption } from '../options';
import { EXIT, examples, stopSignal, type Terminal } from '../terminal';

interface OpenOptions {
  browser?: boolean;
  port?: number;
  library?: string;
}

/** Resolves when the window closes; false if it never opened. */
async function showWindow(launch: Launch, isLibraryGiven: boolean, terminal: Terminal): Promise<boolean> {
  const window = await startElectron(launch, terminal);
  if ('unavailable' in window) {
    terminal.note(`Electron cannot start: ${window.unavailable}\nServing the same workbench to your browser instead.`);
    return false;
  }
  stopSignal().addEventListener('abort', window.quit);
  const library = window.libraryFolder ?? launch.libraryFolder;
  if (isLibraryGiven && library !== launch.libraryFolder) {
    throw new InputError(
      `Outrider is already open with the library ${library}. To use ${launch.libraryFolder}, close that window first, or click Change folder in its Sessions view.`,
    );
  }
  terminal.print({ host: 'electron', url: null, library }, `Outrider is open. Sessions are kept in ${library}`);
  const { problem } = await window.closed;
  if (problem) {
    terminal.note(`Electron failed: ${problem}`);
    process.exitCode = EXIT.fault;
  }
  return true;
}

async function serve(launch: Launch, port: number, terminal: Terminal): Promise<void> {
  const { url, close } = await startBrowserHost({ ...launch, port });
  const stopped = once(stopSignal(), 'abort');
  const { libraryFolder: library } = launch;
  terminal.print(
    { host: 'browser', url, library },
    `Open this address in a browser. Whoever has it can use your library, and run code as you.\n\n  ${url}\n\nSessions are kept in ${library}\nPress Ctrl-C to stop.`,
  );
  await stopped;
  await close();
}

export function openCommand(terminal: Terminal): Command {
  return new Command('open')
    .description('open the workbench, in a browser if Electron cannot start')
    .argument('[path]', "a session's folder or its session.jsonl, a sweep's folder, a label set or a course")
    .option('--browser', 'serve it to a browser on 127.0.0.1, without trying Electron')
    .option('--port <n>', 'the port to serve it on (default: any free one)', wholeNumberOption('--port', 0, 65_535))
    .option('--library <dir>', 'where sessions are kept (default: $OUTRIDER_LIBRARY, or ~/Outrider)')
    .addHelpText('after', examples('open', 'open runs/baseline', 'open --browser --port 8400 --library ~/study'))
    .action(async (given: string | undefined, { browser, port = 0, library }: OpenOptions) => {
      const open = given === undefined ? undefined : await identifyOpenable(given);
      if (open?.kind === 'course') await openCourse(open.path, builtInCatalogue());
      const launch: Launch = { libraryFolder: await findLibraryFolder(library), open };
      if (browser || !(await showWindow(launch, library !== undefined, terminal))) await serve(launch, port, terminal);
    });
}
