// Electron's entry. The order matters: all that precedes `whenReady` must run before Electron is ready,
// and awaiting that at the top level would deadlock.
import path from 'node:path';
import { app, dialog, Menu, protocol, session } from 'electron';
import type { Check } from '../../bridge/calls/app';
import { type Backend, createBackend } from '../backend';
import { BUILT } from '../installation';
import { LAUNCH_VARIABLE, STATUS_PREFIX, type WindowLaunch, type WindowStatus } from '../launch-protocol';
import { findLibraryFolder } from '../library/location';
import { refusal, serveRendererFile } from '../renderer-files';
import { nativeDialogs } from './dialogs';
import { serveBridge } from './ipc';
import { menuTemplate } from './menu';
import { APP_SCHEME, isAppUrl } from './origin';
import { type AppWindow, createWindow } from './window';

const ALLOWED_PERMISSIONS = ['pointerLock', 'fullscreen', 'clipboard-sanitized-write'];

const launch: WindowLaunch = JSON.parse(process.env[LAUNCH_VARIABLE] ?? '{}');
let hasOpened = false;

function announce(status: WindowStatus): Promise<unknown> {
  return new Promise((resolve) => process.stdout.write(`${STATUS_PREFIX}${JSON.stringify(status)}\n`, resolve));
}

/** Electron's own handler would keep running with no window, holding the instance lock. */
function fail(error: unknown): void {
  console.error(error);
  if (hasOpened) dialog.showErrorBox('Outrider met an unexpected error', String(error));
  else app.exit(1);
}

async function finishDoctor({ tasks }: Backend, pageChecks: Check[], folder: string): Promise<void> {
  const checks = await tasks.run('trialSession', { folder: path.join(folder, 'electron') }, { lane: 'doctor' });
  await announce({ status: 'checked', checks: [...pageChecks, ...checks] });
  app.quit();
}

/** The command that waits reads the problem from standard error. */
function finishPlaying(problem: string | null): void {
  if (problem) process.stderr.write(problem, () => app.exit(1));
  else app.quit();
}

async function start(): Promise<void> {
  const { doctorFolder } = launch;
  const libraryFolder = await findLibraryFolder(launch.libraryFolder);
  Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate(process.platform)));
  protocol.handle(APP_SCHEME, ({ url }) =>
    isAppUrl(url) ? serveRendererFile(BUILT.renderer, new URL(url).pathname) : refusal(404, 'Not found.'),
  );
  const isAllowed = (permission: string): boolean => ALLOWED_PERMISSIONS.includes(permission);
  session.defaultSession.setPermissionCheckHandler((_page, permission) => isAllowed(permission));
  session.defaultSession.setPermissionRequestHandler((_page, permission, decide) => decide(isAllowed(permission)));

  const backend: Backend = createBackend(
    {
      kind: 'electron',
      ...nativeDialogs(() => window.native),
      onChecks: doctorFolder ? (checks) => finishDoctor(backend, checks, doctorFolder).catch(fail) : undefined,
      onSweepPlayed: launch.playerProfile ? finishPlaying : undefined,
      onReadyToClose: () => window.closeNow(),
    },
    { ...launch, libraryFolder },
  );
  const calls = serveBridge(backend);
  const window: AppWindow = createWindow(calls.cancelAll);

  app.on('second-instance', (_event, _argv, _folder, data) => {
    const { log, sweepFolder, labelSetFile } = data as WindowLaunch;
    window.raise();
    if (log) window.notify({ type: 'open-session', key: backend.library.admit(log) });
    if (sweepFolder) window.notify({ type: 'open-sweep', key: backend.sweeps.admit(sweepFolder) });
    if (labelSetFile) window.notify({ type: 'open-label-set', key: backend.admitLabelSet(labelSetFile) });
  });
  // With one window, closing it and quitting are the same, on macOS too. Holding back the close
  // cancels a quit, and then Electron sends this event, which starts the quit again.
  app.on('window-all-closed', () => backend.tasks.dispose().then(() => app.quit()));

  await window.load();
  hasOpened = true;
  await announce({ status: 'open' });
}

process.on('uncaughtException', fail);
// The terminal that started the window may close before it does.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
if (launch.doctorFolder) app.setPath('userData', path.join(launch.doctorFolder, 'profile'));
if (launch.playerProfile) app.setPath('userData', launch.playerProfile);
// Without this, a machine with no GPU gets no WebGL at all. Only bundled content is ever loaded.
app.commandLine.appendSwitch('enable-unsafe-swiftshader');
app.disableDomainBlockingFor3DAPIs();
protocol.registerSchemesAsPrivileged([
  { scheme: APP_SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
]);

if (app.requestSingleInstanceLock(launch)) app.whenReady().then(start).catch(fail);
else void announce({ status: 'open' }).then(() => app.quit());
