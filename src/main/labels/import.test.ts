import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { annotatorAgreement } from '../../core/runner/evaluation/labels/agreement';
import { allLabelsTable } from '../../core/runner/evaluation/labels/session-labels';
import { said, undoOf } from '../../core/runner/evaluation/labels/testing/made-up';
import { csvChunks } from '../export/csv';
import { toJsonLines } from '../storage/lines';
import { newSet } from '../testing/label-set';
import { parseLabelFile } from './label-file';
import { readLabels } from './label-store';

const CLEAN = 'stretch,annotator,verdict\ns100,Ann,blocked\ns100,Ben,blocked\ns200,Ann,passable\ns200,Ben,blocked\n';
const AS_SAVED =
  '\uFEFFPilot study, round 1;;\r\n;;\r\nVERDICT;Stretch;Annotator\r\nBlocked;S100;Ann\r\nBLOCKED ;s100;Ben\r\n;;\r\n' +
  'Passable;s200;ANN\r\nblocked;s200;ben\r\n;s300;Ann\r\nNA;s300;Ben\r\n';

test('a CSV as a spreadsheet saves it is the same labels as a clean one, and importing again changes nothing', async () => {
  const [clean, saved] = [CLEAN, AS_SAVED].map((text) =>
    annotatorAgreement(
      parseLabelFile({ name: 'in', bytes: Buffer.from(text) }, 'corridor').labels.map(({ line }) => line),
    ),
  );
  expect(clean).toMatchObject({ items: 2, annotators: 2, percentAgreement: 0.5, cohenKappa: 0 });
  expect(saved).toEqual(clean);

  const { store, take } = await newSet();
  expect(await take(CLEAN)).toMatchObject({ read: 4, added: 4, assumedScope: 'corridor' });
  const before = readFileSync(store.label, 'utf8');
  for (const text of [CLEAN, AS_SAVED, before]) expect(await take(text)).toMatchObject({ added: 0, files: [] });
  expect(readFileSync(store.label, 'utf8')).toBe(before);
});

test.each([
  ['stretch,annotator,verdict\ns100,Ann,', 'found no verdict in any row'],
  [`${AS_SAVED}maybe;s300;Ben`, 'in, row 11, column verdict: found "maybe", expected blocked, passable or unsure.'],
  [`${CLEAN}s300,,blocked`, 'in, row 6, column annotator: found an empty cell'],
  [`${CLEAN}s999,Ann,blocked`, 'in, row 6: found the unknown stretch "s999". Nothing was imported.'],
  [`${CLEAN}s400,Ann,blocked`, 'in, row 6: found no session, which is needed'],
  ['stretch,annotator,verdict,time\ns100,Ann,blocked,1/2/26\ns100,Ann,unsure,2/1/26', 'in, row 2, column time'],
  [toJsonLines([said('Ann', 's100', 'blocked'), said('Ann', 's500', 'blocked')]), 'line 2: found the unknown stretch'],
  [
    toJsonLines([said('Ann', 's100', 'blocked'), said('Ann', 's100', 'blocked', { session: 'x' })]),
    'unknown session "x"',
  ],
])('bad file %# is refused whole', async (text, message) => {
  const { store, take } = await newSet();
  await expect(take(text)).rejects.toThrow(message);
  expect(existsSync(store.label)).toBe(false);
});

test('the last row stands, and an undo made after an earlier import takes its label back', async () => {
  const { take, verdicts } = await newSet();
  await take('stretch,annotator,verdict\ns100,Ann,blocked\ns100,Ann,passable\ns100,Ann,blocked');
  const label = said('Ben', 's100', 'unsure');
  await take(toJsonLines([label]));
  expect(await verdicts()).toEqual(['unsure', 'blocked']);
  await take(toJsonLines([label, undoOf(label)]));
  expect(await verdicts()).toEqual(['blocked']);
});

test('an export keeps notes as text, imports as it was, and can be edited and imported again', async () => {
  const lines = [
    said('@Ann', 's100', 'passable', {
      note: '=SUM(A1;"x")\nnext',
      cause: 'room-beside-it',
      tried: true,
      id: crypto.randomUUID(),
    }),
    said('Cy', 's100', 'unsure', { kind: 'adjudication', blind: false, note: "'=quoted", id: crypto.randomUUID() }),
  ];
  const csv = [...csvChunks(allLabelsTable(lines))].join('');
  expect(csv).toContain(`"'=SUM(A1;""x"")`);
  const { store, take, verdicts } = await newSet();
  await take(csv);
  expect(await readLabels(store)).toMatchObject(lines);
  const edited = csv.replace('passable', 'blocked');
  expect([(await take(edited)).added, (await take(edited)).added, (await take(csv)).added]).toEqual([1, 0, 1]);
  expect(await verdicts()).toEqual(['passable']);
});

test('two sheets that both number their rows from 1 do not hide each other', async () => {
  const { take, verdicts } = await newSet();
  await take('id,stretch,annotator,verdict\n1,s100,Ann,blocked');
  await take('id,stretch,annotator,verdict\n1,s100,Ben,passable');
  expect(await verdicts()).toEqual(['blocked', 'passable']);
});

test('rows without a time stand in their order, however many share a millisecond', async () => {
  const { take, verdicts } = await newSet();
  await take(`stretch,annotator,verdict\n${'s100,Ann,blocked\n'.repeat(5000)}s100,Ann,passable`);
  expect(await verdicts()).toEqual(['passable']);
});

test('every bad row is named at once', async () => {
  const { take } = await newSet();
  const error = await take(`${CLEAN}s999,Ann,blocked\ns100,,maybe\ns400,Cy,blocked\ns100,Lee, Di,blocked`).catch(
    (error) => error,
  );
  expect(error.message.split('\n').map((line) => line.split(':')[0])).toEqual([
    'Found 5 problems. Nothing was imported.',
    'in, row 6',
    'in, row 7, column annotator',
    'in, row 7, column verdict',
    'in, row 8',
    'in, row 9',
  ]);
});
