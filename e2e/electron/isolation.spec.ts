// What the page can and cannot reach in Electron.
import { expect, test } from '../support/fixture';
import { withoutWebGl } from '../support/window';

test('the page gets only the bridge, and stays where it is', async ({ workbench }) => {
  const { page, app } = workbench;
  await withoutWebGl(page);
  const seen = await page.evaluate(async () => {
    const call = (name, input) => globalThis.outrider.send({ id: name, name, input }, () => {});
    const mayUse = async (name) => (await navigator.permissions.query({ name })).state;
    return {
      transport: Object.keys(globalThis.outrider),
      node: [typeof require, typeof process],
      isolated: crossOriginIsolated,
      popUp: open('app://bundle/index.html'),
      permissions: await Promise.all(['camera', 'geolocation'].map(mayUse)),
      invalid: await call('openSession', { key: 7 }),
      code: await call('uploadPlugIn', { kind: 'generator', files: [{ name: 'a.mjs', base64: '' }] }),
      path: await call('showSavedFile', { key: '/' }),
    };
  });
  expect(seen).toMatchObject({
    transport: ['send', 'cancel', 'onNotice'],
    node: ['undefined', 'undefined'],
    isolated: true,
    popUp: null,
    permissions: ['denied', 'denied'],
    invalid: { error: { code: 'input', message: 'The call openSession at key: found 7, expected string.' } },
    code: { error: { code: 'input' } },
    path: { error: { code: 'input' } },
  });

  const urls = [
    'app://bundle/index.html',
    'app://bundle/..%2Fmain%2Fcli.js',
    'app://bundle/%',
    'app://other/index.html',
  ];
  const statuses = await app.evaluate(
    ({ net }, urls) => Promise.all(urls.map(async (url) => (await net.fetch(url)).status)),
    urls,
  );
  expect(statuses).toEqual([200, 404, 404, 404]);

  const outside = await app.evaluate(async ({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    const navigation = new Promise((resolve) => webContents.once('will-navigate', resolve));
    await webContents.executeJavaScript('void location.assign("app://manual/README.html")');
    const isBlocked = (await navigation).defaultPrevented;
    await webContents.loadURL('app://manual/README.html');
    const reply = await webContents.executeJavaScript(
      'outrider.send({ id: "a", name: "appInfo", input: null }, () => {})',
    );
    await webContents.loadURL('app://bundle/index.html');
    return { isBlocked, reply, isSandboxed: webContents.getLastWebPreferences().sandbox };
  });
  expect(outside).toMatchObject({ isBlocked: true, reply: { ok: false }, isSandboxed: true });
});
