// Stands in for the `electron` module where its program cannot be had. It keeps the rules that a shell most easily
// breaks: what must precede or follow `ready`, what survives IPC, and what a sandboxed preload can reach.
import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import os from 'node:os';
import vm from 'node:vm';

/** What tests read and set. */
export const fake = {
  isReady: false,
  switches: [],
  paths: {},
  schemes: [],
  protocols: new Map(),
  dialogs: [],
  /** The user's answers to the coming dialogs. */
  answers: [],
  permissions: {},
  menu: null,
  window: null,
};

const when =
  (isReady, name, action) =>
  (...args) => {
    if (fake.isReady !== isReady) throw new Error(`${name} must be called ${isReady ? 'after' : 'before'} ready`);
    return action(...args);
  };
const beforeReady = (name, action = () => {}) => when(false, name, action);
const afterReady = (name, action = () => {}) => when(true, name, action);

function emitCancellable(emitter, name, fields = {}) {
  const event = { ...fields, isPrevented: false, preventDefault: () => Object.assign(event, { isPrevented: true }) };
  emitter.emit(name, event);
  return event.isPrevented;
}

export const app = Object.assign(new EventEmitter(), {
  commandLine: { appendSwitch: beforeReady('appendSwitch', (name) => fake.switches.push(name)) },
  disableDomainBlockingFor3DAPIs: beforeReady('disableDomainBlockingFor3DAPIs'),
  setPath: beforeReady('setPath', (name, folder) => Object.assign(fake.paths, { [name]: folder })),
  getPath: () => os.tmpdir(),
  requestSingleInstanceLock: beforeReady('requestSingleInstanceLock', () => !process.env.FAKE_SECOND_INSTANCE),
  whenReady: () => new Promise((resolve) => app.once('ready', resolve)),
  exit: (code) => process.exit(code),
  quit() {
    // A window that holds back its close cancels the quit.
    if (!fake.window || fake.window.isDestroyed() || !emitCancellable(fake.window, 'close')) process.exit(0);
  },
});

export const protocol = {
  registerSchemesAsPrivileged: beforeReady('registerSchemesAsPrivileged', (schemes) => fake.schemes.push(...schemes)),
  handle: afterReady('protocol.handle', (scheme, handler) => fake.protocols.set(scheme, handler)),
};

export const session = {
  defaultSession: {
    setPermissionCheckHandler: afterReady('session', (check) => Object.assign(fake.permissions, { check })),
    setPermissionRequestHandler: afterReady('session', (request) => Object.assign(fake.permissions, { request })),
  },
};

export const Menu = {
  buildFromTemplate: afterReady('Menu', (template) => template),
  setApplicationMenu: (menu) => Object.assign(fake, { menu }),
};

export const nativeTheme = { shouldUseDarkColors: false };

const showDialog = afterReady('dialog', async (parent, options) => {
  if (parent !== fake.window) throw new Error('A dialog needs its parent window');
  fake.dialogs.push(options);
  return fake.answers.shift();
});
export const dialog = {
  showSaveDialog: showDialog,
  showOpenDialog: showDialog,
  showMessageBox: showDialog,
  showErrorBox: () => process.exit(70),
};

const handlers = new Map();
export const ipcMain = Object.assign(new EventEmitter(), {
  handle(channel, handler) {
    if (handlers.has(channel)) throw new Error(`A second handler for ${channel}`);
    handlers.set(channel, handler);
  },
});

/** Runs the preload as a sandboxed renderer would, and returns what it exposed to the page. */
function runPreload(file, sender) {
  const event = () => ({ sender, senderFrame: { url: sender.url } });
  const exposed = {};
  Object.assign(sender.ipcRenderer, {
    send: (channel, message) => ipcMain.emit(channel, event(), structuredClone(message)),
    async invoke(channel, message) {
      try {
        return structuredClone(await handlers.get(channel)(event(), structuredClone(message)));
      } catch (error) {
        throw new Error(`Error invoking remote method '${channel}': ${error}`);
      }
    },
  });
  const contextBridge = {
    exposeInMainWorld(name, api) {
      exposed[name] = Object.freeze({ ...api });
    },
  };
  const require = (name) => {
    if (name !== 'electron') throw new Error(`module not found: ${name}`);
    return { contextBridge, ipcRenderer: sender.ipcRenderer };
  };
  vm.runInNewContext(readFileSync(file, 'utf8'), { require, exports: {} });
  return exposed;
}

export class BrowserWindow extends EventEmitter {
  destroyed = false;
  webContents = Object.assign(new EventEmitter(), {
    ipcRenderer: new EventEmitter(),
    send: (channel, message) => this.webContents.ipcRenderer.emit(channel, { ipc: true }, structuredClone(message)),
    setWindowOpenHandler: (onOpen) => Object.assign(this, { onOpen }),
    navigate: (url) => !emitCancellable(this.webContents, 'will-navigate', { url }),
    reload: () => this.emit('reloaded'),
    isDestroyed: () => this.destroyed,
    isCrashed: () => false,
  });

  constructor(options) {
    super();
    afterReady('new BrowserWindow')();
    this.options = options;
    fake.window = this;
  }

  async loadURL(url) {
    if (handlers.size === 0) throw new Error('The page loaded before main could answer it');
    const response = await fake.protocols.get(new URL(url).protocol.slice(0, -1))({ url });
    if (!response.ok) throw new Error(`ERR_FAILED loading '${url}'`);
    this.webContents.url = url;
    this.globals = runPreload(this.options.webPreferences.preload, this.webContents);
    setImmediate(() => app.emit('page-loaded', this.globals));
  }

  isDestroyed = () => this.destroyed;
  isMinimized = () => false;
  focus = () => this.emit('focus');

  destroy() {
    this.destroyed = true;
    app.emit('window-all-closed');
  }
}
