// Electron's entry. The order matters: all that precedes `whenReady` must run before Electron is ready,
// and awaiting that at the top level would deadlock.
import { access } from 'node:fs/promises';
import path from 'node:path';
import { app, dialog, Menu, protocol, session } from 'electron';
import type { Check } from '../../bridge/calls/app';
import { messageOf } from '../../core/input-error';
import { type Backend, createBackend } from '../backend';
import { APP_VERSION, BUILT } from '../installation';
import { LAUNCH_VARIABLE, STATUS_PREFIX, type WindowLaunch, type WindowStatus } from '../launch-protocol';
import { findLibraryFolder } from '../library/location';
import { refusal, serveRendererFile } from '../renderer-files';
import { onFile } from '../storage/files';
import { parseAppArguments } from './arguments';
import { nativeDialogs } from './dialogs';
import { createDesktopFiles, type DesktopFiles } from './files';
import { serveBridge } from './ipc';
import { APP_SCHEME, isAppUrl, isManualUrl } from './origin';
import { changeProfile, readProfile } from './profile';
import { createWindow } from './window';

const ALLOWED_PERMISSIONS = ['pointerLock', 'fullscreen', 'clipboard-sanitized-write'];

const launch: WindowLaunch = JSON.parse(process.env[LAUNCH_VARIABLE] ?? '{}');
const { files: givenFiles, library: givenLibrary } = parseAppArguments(process.argv, !process.defaultApp);
let hasOpened = false;

/** The arguments that a second instance of the app passes to the first. */
interface Handover {
  files: string[];
  library?: string;
}

/** Handovers that arrive before the window is open wait here. */
const earlyHandovers: Handover[] = [];
let handOver = (handover: Handover): unknown => earlyHandovers.push(handover);

function announce(status: WindowStatus): Promise<unknown> {
  return new Promise((resolve) => process.stdout.write(`${STATUS_PREFIX}${JSON.stringify(status)}\n`, resolve));
}

/** Electron's own handler would keep running with no window, holding the instance lock. */
function fail(error: unknown): void {
  console.error(error);
  if (hasOpened) dialog.showErrorBox('Outrider met an unexpected error', String(error));
  // The command line shows what was printed.
  else if (LAUNCH_VARIABLE in process.env) app.exit(1);
  // Linux shows no dialog before Electron is ready.
  else
    void app.whenReady().then(() => {
      const title = 'Outrider cannot start';
      dialog.showMessageBoxSync({ type: 'error', title, message: `${title}.`, detail: messageOf(error) });
      app.exit(1);
    });
}

async function finishDoctor({ tasks }: Backend, pageChecks: Check[], folder: string): Promise<void> {
  const checks = await tasks.run('trialSession', { folder: path.join(folder, 'electron') }, { worker: 'doctor' });
  await announce({ status: 'checked', checks: [...pageChecks, ...checks] });
  app.quit();
}

/** `outrider sweep` reads the problem from standard error. */
function finishPlaying(problem: string | null): void {
  if (problem) process.stderr.write(problem, () => app.exit(1));
  else app.quit();
}

function servePages(): void {
  protocol.handle(APP_SCHEME, ({ url }) => {
    const root = isAppUrl(url) ? BUILT.renderer : isManualUrl(url) ? BUILT.manual : null;
    return root ? serveRendererFile(root, new URL(url).pathname) : refusal(404, 'Not found.');
  });
  const isAllowed = (permission: string): boolean => ALLOWED_PERMISSIONS.includes(permission);
  session.defaultSession.setPermissionCheckHandler((_page, permission) => isAllowed(permission));
  session.defaultSession.setPermissionRequestHandler((_page, permission, decide) => decide(isAllowed(permission)));
}

async function start(): Promise<void> {
  const { doctorFolder } = launch;
  const libraryFolder = await findLibraryFolder(launch.libraryFolder ?? givenLibrary);
  changeProfile({ libraryFolder });
  await onFile('read', BUILT.renderer, () => access(path.join(BUILT.renderer, 'index.html')));
  servePages();

  const window = createWindow();
  const backend: Backend = await createBackend(
    {
      kind: 'electron',
      ...nativeDialogs(window.native, (file) => files.addSaved(file)),
      showSavedFile: (key) => files.showSaved(key),
      onChecks: doctorFolder ? (checks) => finishDoctor(backend, checks, doctorFolder).catch(fail) : undefined,
      onSweepPlayed: launch.playerProfile ? finishPlaying : undefined,
      confirmClose: window.confirmClose,
      onReadyToClose: window.closeNow,
    },
    { ...launch, libraryFolder },
  );
  const files: DesktopFiles = createDesktopFiles(window, backend);
  if (launch.open) files.addRecent(launch.open.path);
  const calls = serveBridge(backend, files.open);
  // A page that has crashed or been reloaded can no longer cancel its own calls.
  window.native.webContents.on('render-process-gone', calls.cancelAll).on('did-navigate', calls.cancelAll);
  // Closing this window quits, on macOS too. Delaying the close cancels a quit in progress, so it is restarted here.
  window.native.on('closed', () => backend.tasks.dispose().then(() => app.quit()));

  await window.load();
  hasOpened = true;
  await announce({ status: 'open', libraryFolder });
  handOver = async ({ files: handed, library }) => {
    window.raise();
    if (library && library !== backend.library.folder) {
      await dialog.showMessageBox(window.native, {
        type: 'warning',
        message: `Outrider is already open with the library ${backend.library.folder}.`,
        detail: `To use ${library}, click Change folder in the Sessions view.`,
      });
    }
    await files.open(handed);
  };
  await files.open(givenFiles);
  for (const handover of earlyHandovers) await handOver(handover);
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
Menu.setApplicationMenu(null);
app.setAboutPanelOptions({ applicationName: 'Outrider', applicationVersion: APP_VERSION });
// The launcher asks for a quit with a message, because Windows has no signal that can be handled.
// A disconnect means that the launcher was killed.
for (const event of ['message', 'disconnect']) process.on(event, () => app.quit());
// Without a listener, Electron would quit before the workers have ended.
app.on('window-all-closed', () => {});
app.on('second-instance', (_event, _argv, _folder, handover) => handOver(handover as Handover));
// macOS gives files this way, and not as arguments.
app.on('open-file', (event, file) => {
  event.preventDefault();
  handOver({ files: [file] });
});

const handover: Handover = { files: launch.open ? [launch.open.path] : givenFiles, library: givenLibrary };
if (app.requestSingleInstanceLock(handover)) app.whenReady().then(start).catch(fail);
else void announce({ status: 'open', libraryFolder: readProfile().libraryFolder }).then(() => app.quit());
