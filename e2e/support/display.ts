// A virtual X display with a window manager, which native dialogs need to get the keyboard's focus.
import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Points this process's DISPLAY at a new display, and returns a function that stops it. */
export async function startDisplay() {
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1600x1000x24', '-nolisten', 'tcp', '-terminate'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [number] = await once(server.stdout, 'data');
  process.env.DISPLAY = `:${String(number).trim()}`;
  // On a Wayland desktop, Electron and GTK would otherwise open their windows there.
  delete process.env.WAYLAND_DISPLAY;
  process.env.XDG_SESSION_TYPE = 'x11';
  // Likewise its file dialogs, which it would ask the desktop's portal for.
  process.env.DBUS_SESSION_BUS_ADDRESS = 'disabled:';
  const manager = spawn('openbox', ['--sm-disable', '--startup', 'echo ready'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  await once(manager.stdout, 'data');
  return () => void server.kill();
}
