// The browser host and the bridge's calls, through the client that the page uses.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { createBridge } from '../../src/bridge/client/bridge';
import { createHttpTransport } from '../../src/bridge/client/http-transport';
import { importSession } from '../../src/bridge/client/import-session';
import { lineFrom } from '../../src/core/runner/evaluation/labels/label';
import { runOutrider, startBrowserHost, startOutrider } from '../support/cli';
import { test as base, expect } from '../support/sample-session';

const DISPLAY = { renderer: null, software: true, refreshHz: 60, width: 1, height: 1, quality: 'low', browser: 'none' };

const test = base.extend({
  async host({ folder }, use) {
    const library = path.join(folder, 'library');
    const server = await startBrowserHost(library);
    const bridge = createBridge(createHttpTransport(server.url));
    await use({ ...server, ...bridge, bridge, library });
    await server.stop();
  },
});

function planOf(logText) {
  const { preset, seed, limits, config, content } = JSON.parse(logText.split('\n')[0]);
  return { preset, seed, limits, config, content };
}

/** `fetch` would not send a Host of our choosing, and would tidy the path. */
function statusOf(url, pathname, headers = {}, method = 'GET') {
  return new Promise((resolve, reject) => {
    const request = http.request(url, { path: pathname, headers, method }, (response) =>
      resolve(response.resume().statusCode),
    );
    request.on('error', reject).end(method === 'POST' ? '{"name":"appInfo","input":null}' : undefined);
  });
}

test('it answers only its own page, on loopback, with the token', async ({ host: { url } }) => {
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
  const { pathname: home, origin, port } = new URL(url);
  const cases = [
    [200, home],
    [200, home, { host: 'localhost:9000' }],
    [200, `${home}bridge`, { origin }, 'POST'],
    [302, home.slice(0, -1)],
    [403, '/'],
    [403, '/bridge', { origin }, 'POST'],
    [403, `/${'0'.repeat(32)}/`],
    [403, home, { host: `example.test:${port}` }],
    [403, home, { host: 'localhost.example.test' }],
    [403, `${home}bridge`, { origin: 'http://example.test' }, 'POST'],
    [403, `${home}bridge`, { origin: 'http://127.0.0.1:1' }, 'POST'],
    [403, `${home}bridge`, { origin: 'null' }, 'POST'],
    [404, `${home}../main/cli.js`],
    [404, `${home}..%2f..%2fpackage.json`],
    [404, `${home}%00`],
    [405, home, {}, 'DELETE'],
  ];
  for (const [status, ...request] of cases)
    expect(await statusOf(url, ...request), JSON.stringify(request)).toBe(status);
  expect(runOutrider(['open', '--browser', '--port', port])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`Port ${port} is in use`),
  });
});

test('a download needs the token and its own origin too', async ({ host }) => {
  const { url } = await host.call('saveText', { name: '../../up', extension: 'svg', text: '<svg/>' });
  const { pathname } = new URL(url, host.url);
  const requests = [
    [pathname],
    [`/${url}`],
    [pathname, { host: 'example.test' }],
    [pathname, { origin: 'null' }],
    [`${pathname}/..`],
  ];
  expect(await Promise.all(requests.map((request) => statusOf(host.url, ...request)))).toEqual([
    200, 403, 403, 403, 404,
  ]);
  expect((await fetch(new URL(url, host.url))).headers.get('content-disposition')).toMatch(/''up\.svg$/);
});

test('the page cannot name a path', async ({ host, folder, sample }) => {
  const log = sample.copyTo(path.join(folder, 'outside'));
  const before = readdirSync(folder, { recursive: true });
  for (const key of ['../outside', '../../outside/session.jsonl', path.dirname(log), log]) {
    const [source, sweep] = [{ kind: 'set', key }, key];
    const calls = [
      [{ key }, 'openSession deleteSession savePdf exportCsv openReplay fillVerdicts saveLabelSet'],
      [{ key, name: '', notes: '' }, 'annotateSession'],
      [{ key, query: {} }, 'listRecords'],
      [{ key, tick: 0, png: 'iVBORw0KGgo' }, 'saveView'],
      [{ keys: [key] }, 'exportOutcomes'],
      [{ a: { session: key }, b: { session: key } }, 'compare'],
      [{ sweep }, 'readSweep runsToPlay deleteSweep'],
      [{ sweep, jobs: 1 }, 'runSweep'],
      [{ sweep, cell: 1, seed: 1 }, 'openSweepRun'],
      [{ sweep, file: 'report' }, 'saveSweepFile'],
      [{ source }, 'listAnnotators labelFindings labelHistory'],
      [{ source: { kind: 'session', key }, format: 'csv' }, 'saveLabels'],
    ];
    for (const [input, names] of calls) {
      for (const name of names.split(' '))
        await expect(host.call(name, input), name).rejects.toThrow('no longer in the library');
    }
  }
  await expect(host.call('constructor', null)).rejects.toMatchObject({ name: 'InputError' });
  const upload = { kind: 'generator', files: [{ name: '../../../up.mjs', base64: '' }] };
  await expect(host.call('uploadPlugIn', upload)).rejects.toThrow('a file name');

  const { uploadId } = await host.call('beginImport', null);
  for (const file of ['../../outside/up', 'models/../../../up', 'models/..\\..\\..\\up']) {
    const piece = { uploadId, file, offset: 0, base64: 'AAAA' };
    await expect(host.call('uploadPiece', piece)).rejects.toThrow("one of a session's files");
  }
  const plan = planOf(readFileSync(log, 'utf8'));
  plan.content.catalogue.files = [{ path: '../../../up', sha256: createHash('sha256').update('a').digest('hex') }];
  await host.call('keepModelFile', { base64: btoa('a') });
  await expect(host.call('createSession', { plan, display: DISPLAY })).rejects.toThrow('a path within a folder');
  // The train's schema passes over a catalogue, but its plan keeps one.
  const sweep = { format: 'outrider-plan', version: 1, preset: 'train', seeds: 1, duration: 1, content: plan.content };
  await expect(host.call('createSweep', { plan: sweep })).rejects.toThrow('points outside its folder');
  // The kept model is a temporary file until then.
  await host.stop();
  rmSync(host.library, { recursive: true });
  expect(readdirSync(folder, { recursive: true })).toEqual(before);
});

test('opening a sweep, its runs and their labels never runs its generator', async ({ host, folder }) => {
  const [code, mark] = ['mine.mjs', 'ran'].map((name) => path.join(folder, name));
  writeFileSync(
    code,
    `(await import('node:fs')).writeFileSync(${JSON.stringify(mark)}, '');
    export default { apiVersion: 1, generate: () => ({ obstacles: [] }) };`,
  );
  const out = path.join(host.library, 'sweeps/theirs');
  const made = runOutrider(['sweep', '--generator', code, '--seeds', '1', '--distance', '20', '--out', out]);
  expect(made).toMatchObject({
    status: 0,
    stderr: expect.stringContaining(`executes the code in ${path.join(out, 'inputs')}`),
  });
  rmSync(mark);

  const [{ key: sweep, plan }] = await host.call('listSweeps', null);
  await host.call('readSweep', { sweep });
  const { key } = await host.call('openSweepRun', { sweep, cell: 1, seed: 1 });
  await host.call('openSession', { key });
  await host.call('openReplay', { key });
  await host.call('labelFindings', { source: { kind: 'session', key } });
  const { file, sha256 } = plan.content.source.generator;
  await expect(host.call('createSweep', { plan })).rejects.toThrow('Choose its file again');
  await expect(host.call('startGenerator', { generator: { file, sha256 }, seed: 1 })).rejects.toThrow(
    'Choose its file again',
  );
  expect(existsSync(mark)).toBe(false);
});

test('a recording survives repeated batches, and is listed, annotated, exported and deleted', async ({
  host,
  folder,
  sample,
}) => {
  const [first, ...events] = readFileSync(sample.copyTo(path.join(folder, 'sample')), 'utf8').split(/(?<=\n)/);
  const { key } = await host.call('createSession', { plan: planOf(first), display: DISPLAY });
  const append = (batch, lines) => host.call('appendLog', { key, batch, lines: lines.join('') });
  await Promise.all([append(0, events.slice(0, -5)), append(0, events.slice(0, -5))]);
  expect(await host.call('listSessions', null)).toMatchObject([{ key, overview: { status: 'recording' } }]);
  await expect(append(2, events.slice(-1))).rejects.toThrow('Found batch 2, expected 1.');
  await append(1, events.slice(-5));
  await host.call('closeSession', { key });

  const notes = { name: 'Łódź: a/b', notes: '<b>second try</b>' };
  await host.call('annotateSession', { key, ...notes });
  const records = events.filter((line) => JSON.parse(line).type === 'blockage').length;
  expect(await host.call('listSessions', null)).toMatchObject([
    { ...notes, overview: { status: 'complete', seed: 7, records } },
  ]);
  expect((await host.call('openSession', { key })).summary.digest).toBe(sample.summary.digest);
  const page = await host.call('listRecords', { key, query: { offset: 1, limit: 2 } });
  expect([page.total, page.rows.length]).toEqual([records, 2]);

  const saved = await host.call('exportCsv', { key });
  expect(saved.fileName).toBe('Łódź- a-b-csv.zip');
  const tables = unzipSync(new Uint8Array(await (await fetch(new URL(saved.url, host.url))).arrayBuffer()));
  expect(strFromU8(tables['blockages.csv']).trim().split('\n')).toHaveLength(records + 1);

  await host.call('deleteSession', { key });
  expect(readdirSync(host.library)).toEqual([]);
});

test('the list shows a damaged session with its error, and reads a sound log only once', async ({ host, sample }) => {
  sample.copyTo(path.join(host.library, 'damaged'), (text) => text.replace('\n{', '\n?'));
  sample.copyTo(path.join(host.library, 'sound'));
  expect(await host.call('listSessions', null)).toMatchObject([
    { error: null, overview: { seed: 7 } },
    { overview: null, error: expect.stringContaining('line 2 is damaged') },
  ]);
  const cache = path.join(host.library, 'sound/.overview.json');
  writeFileSync(cache, readFileSync(cache, 'utf8').replace('"seed":7', '"seed":8'));
  expect((await host.call('listSessions', null))[0].overview.seed).toBe(8);
});

test('an import copies a session with all that is its own, once, and a bad one leaves nothing', async ({
  host,
  folder,
  sample,
}) => {
  // Blank lines make it longer than one piece.
  const padding = `${' '.repeat(1 << 20)}\n`.repeat(5);
  const bytes = readFileSync(sample.copyTo(path.join(folder, 'theirs'), (text) => text + padding));
  const notes = JSON.stringify({ format: 'outrider-notes', version: 1, name: 'Theirs', notes: '' });
  const subject = { kind: 'label', session: 'one', stretch: 's100', scope: 'corridor', annotator: 'Ann' };
  const answer = { verdict: 'blocked', cause: null, note: '', seconds: 2, blind: true, tried: false };
  const own = {
    'notes.json': notes,
    'analysis.jsonl': readFileSync(path.join(folder, 'theirs/analysis.jsonl'), 'utf8'),
    'labels.jsonl': `${JSON.stringify(lineFrom({ ...subject, ...answer }, 'id-1', new Date().toISOString()))}\n`,
    'models/rocks/notes.json': 'a model',
  };
  const files = Object.entries({ 'old/notes.json': '?', 'report.pdf': '%PDF-', ...own, 'session.jsonl': bytes }).map(
    ([inner, contents]) =>
      Object.assign(new File([contents], path.basename(inner)), { webkitRelativePath: `theirs/${inner}` }),
  );
  const key = await importSession(host.bridge, files);
  const [entry] = await host.call('listSessions', null);
  expect(entry).toMatchObject({ key, name: 'Theirs', external: false });
  expect(readFileSync(path.join(entry.folder, 'session.jsonl')).equals(bytes)).toBe(true);
  for (const [inner, text] of Object.entries(own))
    expect(readFileSync(path.join(entry.folder, inner), 'utf8')).toBe(text);

  await expect(importSession(host.bridge, files)).rejects.toThrow('already holds that session, as "Theirs"');
  await expect(importSession(host.bridge, [new File(['a,b\n'], 'x.csv')])).rejects.toThrow(/^x.csv, line 1 is damaged/);
  await expect(importSession(host.bridge, [new File([], 'x.jsonl')])).rejects.toThrow('x.jsonl: found an empty file');
  expect(readdirSync(host.library)).toEqual([path.basename(entry.folder)]);
});

test('a cancelled call rejects, and the next one works', async ({ host, sample }) => {
  sample.copyTo(path.join(host.library, 'one'));
  const [{ key }] = await host.call('listSessions', null);
  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort() };
  await expect(host.call('savePdf', { key }, options)).rejects.toMatchObject({ name: 'AbortError' });
  expect((await host.call('openSession', { key })).summary.seed).toBe(7);
  expect(host.output.stderr).toBe('');
});

test('with no display, `open SESSION` says why and serves it, but will not delete it', async ({ folder, sample }) => {
  test.skip(process.platform !== 'linux', 'Only Linux can be without a display.');
  sample.copyTo(path.join(folder, 'run'));
  const env = { DISPLAY: '', WAYLAND_DISPLAY: '', OUTRIDER_LIBRARY: 'library' };
  const outrider = startOutrider(['open', 'run'], folder, env);
  try {
    const { call } = createBridge(createHttpTransport(await outrider.printed('stdout', /http:\S+/)));
    const {
      toOpen: { key },
      libraryFolder,
    } = await call('appInfo', null);
    expect(libraryFolder).toBe(path.join(folder, 'library'));
    expect((await call('openSession', { key })).summary.digest).toBe(sample.summary.digest);
    await expect(call('deleteSession', { key })).rejects.toThrow('outside the library');
    expect(outrider.output.stderr).toContain('Electron cannot start: there is no display');
  } finally {
    await outrider.stop();
  }
});

test('labels, undos and blindness pass between a session and its set, and CSV files are marked for Excel', async ({
  host,
}) => {
  cpSync('fixtures/v1/sessions/course', path.join(host.library, 'pilot'), { recursive: true });
  const [{ key }] = await host.call('listSessions', null);
  const request = { flagged: 9, unflagged: 9, scope: 'corridor', seed: 1 };
  const drawn = await host.call('drawLabelSet', { name: 'study', sessions: [key], sweeps: [], request });
  const [session, set] = [
    { kind: 'session', key },
    { kind: 'set', key: drawn.key },
  ];
  const open = (source, queue) => host.call('openLabelQueue', { source, annotator: 'Zoë', scope: 'corridor', queue });
  const [onSession, onSet] = [await open(session, 'open'), await open(set, 'blind')];
  const subject = {
    kind: 'label',
    session: onSet.cards[0].session,
    stretch: 's40',
    scope: 'corridor',
    annotator: 'Zoë',
  };
  const record = ({ queueId }, rest) => host.call('recordLabel', { queueId, draft: { ...subject, ...rest } });
  const answer = { verdict: 'blocked', cause: null, note: '', seconds: 1, tried: false };
  const findings = async (source) => (await host.call('labelFindings', { source })).corridor.annotators;

  const first = await record(onSession, { ...answer, blind: false });
  const second = await record(onSet, { ...answer, blind: true });
  expect(second.blind).toBe(false);
  expect(await findings(set)).toMatchObject([{ name: 'model-a' }, { name: 'model-b' }, { name: 'Zoë', blind: 0 }]);
  await record(onSession, { undoes: second.id });
  await record(onSet, { undoes: first.id });
  expect([(await findings(session)).length, (await findings(set)).length]).toEqual([2, 2]);

  const bytesOf = async (name, input) =>
    new Uint8Array(await (await fetch(new URL((await host.call(name, input)).url, host.url))).arrayBuffer());
  const files = [
    ...Object.values(unzipSync(await bytesOf('exportCsv', { key }))),
    await bytesOf('exportOutcomes', { keys: [key] }),
    await bytesOf('saveTable', { name: 'table', columns: ['name'], rows: [['Zoë']] }),
  ];
  for (const bytes of files) expect([...bytes.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
});
