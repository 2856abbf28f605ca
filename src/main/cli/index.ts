// The command line's entry. The command runs in a worker thread, so that this one is always free to answer Ctrl-C.
import { SHARE_ENV, Worker } from 'node:worker_threads';
import { BUILT } from '../installation';
import { trackLeftovers } from '../leftovers';
import { tuneV8 } from '../v8-flags';
import { type CommandData, type CommandMessage, createTerminal, EXIT } from './terminal';

/** Signals this close together count as one: npm and `timeout` pass on a signal that we also get. */
const SAME_SIGNAL_MS = 100;
/** Terminating a thread waits for a system call, such as a read from a pipe, and for V8's background compiler. */
const TERMINATE_MS = 1000;

const args = process.argv.slice(2);
const terminal = createTerminal(args.includes('--json'));
const clearLeftovers = trackLeftovers();
const workerData: CommandData = { args, columns: process.stdout.columns };
tuneV8('start');
const command = new Worker(BUILT.command, { workerData, env: SHARE_ENV });

let state: 'running' | 'signalled' | 'stopping' | 'terminating' = 'running';
let stopsItself = false;
let hasPrinted = false;
let howToInsist = '';

/** Runs `SAME_SIGNAL_MS` after the first signal, so that a signal sent in reply to this message counts as the second. */
function acknowledge(): void {
  if (state !== 'signalled') return;
  state = 'stopping';
  // `open` prints its result first, and Ctrl-C is its ordinary end.
  if (!hasPrinted) terminal.note(`Stopping. ${howToInsist} again to end at once.`);
}

function terminate(): void {
  state = 'terminating';
  if (hasPrinted) terminal.note('Stopped.');
  else terminal.fail({ code: 'cancelled', message: 'Stopped before the end.' }, EXIT.stopped);
  void command.terminate();
  setTimeout(() => {
    clearLeftovers();
    // process.exit would wait for the thread. With no listener, SIGINT ends the process, and shells report 130.
    process.removeAllListeners('SIGINT');
    process.kill(process.pid, 'SIGINT');
  }, TERMINATE_MS).unref();
}

function onSignal(signal: NodeJS.Signals): void {
  if (state === 'stopping' || (state === 'running' && !stopsItself)) terminate();
  if (state !== 'running') return;
  state = 'signalled';
  howToInsist = signal === 'SIGINT' ? 'Press Ctrl-C' : `Send ${signal}`;
  command.postMessage('stop');
  setTimeout(acknowledge, SAME_SIGNAL_MS).unref();
}

process.on('SIGINT', onSignal).on('SIGTERM', onSignal);

command.on('message', (message: CommandMessage) => {
  if (state === 'terminating') return;
  if (message === 'stops-itself') {
    stopsItself = true;
    return;
  }
  const [method, ...values] = message;
  if (method === 'print' || method === 'fail') {
    acknowledge();
    hasPrinted = true;
  }
  Reflect.apply(terminal[method], terminal, values);
});

command.on('error', (error) => {
  terminal.fail({ code: 'unexpected', message: error.message }, EXIT.fault);
  console.error(error);
});

command.on('exit', (code) => {
  clearLeftovers();
  if (state === 'terminating') process.exitCode = EXIT.stopped;
  else process.exitCode ||= code;
});
