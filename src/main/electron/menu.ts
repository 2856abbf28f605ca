import type { MenuItemConstructorOptions } from 'electron';

/** Electron's default menu would close or reload a running session on Ctrl+W or Ctrl+R, right beside the game's keys. */
export function menuTemplate(platform: NodeJS.Platform): MenuItemConstructorOptions[] {
  const view: MenuItemConstructorOptions[] = [
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    { type: 'separator' },
    { role: 'togglefullscreen' },
    { role: 'toggleDevTools' },
  ];
  return [
    platform === 'darwin' ? { role: 'appMenu' } : { label: 'File', submenu: [{ role: 'quit' }] },
    // On macOS, copy and paste work only through this menu.
    { role: 'editMenu' },
    { label: 'View', submenu: view },
  ];
}
