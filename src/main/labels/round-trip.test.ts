import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { annotatorAgreement } from '../../core/runner/evaluation/labels/agreement';
import { said, undoOf } from '../../core/runner/evaluation/labels/testing/made-up';
import { toJsonLines } from '../storage/lines';
import { newSet } from '../testing/label-set';
import { restoreText } from './garbled-text';
import { recordLabel } from './label-store';

const UNDO = { action: 'undo', change: null };

/** Two people who agree on two stretches, and the export of their four labels. */
async function labelled(name = 'Ann', other = 'Ben') {
  const set = await newSet();
  for (const annotator of [name, other]) {
    await set.label(annotator, 's100', 'blocked');
    await set.label(annotator, 's200', 'passable');
  }
  return { ...set, sheet: await set.exported() };
}

const edited = (sheet, at, cells) => sheet.with(at, { ...sheet[at], ...cells });

test('a verdict can be changed and changed back any number of times, and κ follows', async () => {
  const { sheet, take, standing } = await labelled();
  const kappas = [];
  for (const verdict of ['passable', 'blocked', 'passable', 'blocked']) {
    expect((await take(edited(sheet, 0, { verdict }))).counts).toMatchObject({ changed: 1, unchanged: 3 });
    kappas.push(annotatorAgreement((await standing()).independent).cohenKappa);
  }
  expect(kappas).toEqual([0, 1, 0, 1]);
});

test.each([
  ['cause', 'jumpable'],
  ['note', 'low log'],
  ['seconds', 7.5],
  ['tried', true],
  ['blind', false],
  ['time', '2020-01-02T03:04:05.000Z'],
  ['scope', 'track'],
  ['stretch', 's300'],
  ['annotator', 'ann'],
])('an edit to %s is used, and leaves no second label', async (field, value) => {
  const { sheet, take, standing } = await labelled();
  expect((await take(edited(sheet, 0, { [field]: value }))).rows).toMatchObject([
    { outcome: 'changed', place: 'in, row 2' },
  ]);
  const { labels, independent } = await standing();
  expect(labels.find(({ origin }) => origin === sheet[0].id)[field]).toBe(value);
  expect([labels.length, independent.length]).toEqual([4, field === 'blind' ? 3 : 4]);
});

test('a new row with the time of the label that it replaces is not edited by a second import', async () => {
  const { sheet, take, brief } = await labelled();
  const old = { ...sheet[0], stretch: 's300', time: '2020-01-02T03:04:05.000Z' };
  await take([{ ...old, id: crypto.randomUUID() }]);
  const rival = [{ ...old, id: crypto.randomUUID(), verdict: 'passable' }];
  expect((await take(rival)).counts.changed).toBe(1);
  expect((await take(rival)).added).toBe(0);
  expect(await brief()).toContain('Ann s300 passable');
});

test('a cleared verdict removes the label and those it replaced, and typing it again brings it back', async () => {
  const { label, exported, take, brief } = await newSet();
  await label('Ann', 's100', 'unsure');
  await label('Ann', 's100', 'blocked');
  const sheet = await exported();
  expect((await take(edited(sheet, 0, { verdict: '' }))).counts.removed).toBe(1);
  expect(await brief()).toEqual([]);
  expect((await take(sheet)).counts.added).toBe(1);
  expect(await brief()).toEqual(['Ann s100 blocked']);
});

test('a note added to an old export joins the verdict that was revised since', async () => {
  const { sheet, take, label, standing } = await labelled();
  await label('Ann', 's100', 'unsure');
  expect((await take(sheet)).rows).toMatchObject([
    { outcome: 'left', reason: expect.stringContaining('keeps verdict "unsure"') },
  ]);
  await take(edited(sheet, 0, { note: 'look again' }));
  expect((await standing()).labels.at(-1)).toMatchObject({ verdict: 'unsure', note: 'look again' });
});

test('a sheet with no ids, imported again with more rows, keeps a verdict that was revised since', async () => {
  const { take, label, brief } = await newSet();
  const sheet = 'stretch,annotator,verdict\ns100,Ann,blocked\ns200,Ann,blocked\n';
  await take(sheet);
  await label('Ann', 's100', 'passable');
  const { counts } = await take(`${sheet.replace('s200,Ann,blocked', 's200,Ann,')}s300,Ann,unsure\n`);
  expect(counts).toMatchObject({ added: 1, removed: 1, left: 1 });
  expect(await brief()).toEqual(['Ann s100 passable', 'Ann s300 unsure']);
});

test('copies of one export, edited by two people and imported together, both count', async () => {
  const { sheet, take, verdicts } = await labelled();
  await take(edited(sheet, 0, { verdict: 'unsure' }), { more: [edited(sheet, 3, { verdict: 'unsure' })] });
  expect(await verdicts()).toEqual(['unsure', 'passable', 'blocked', 'unsure']);
});

test('a name corrected in the sheet moves the labels, and a half-corrected one is pointed out', async () => {
  const { sheet, take, brief } = await labelled('Anne');
  const half = edited(sheet, 0, { annotator: 'Ann' });
  expect((await take(half)).warnings).toEqual([expect.stringContaining('"Ann" and "Anne" count as two')]);
  await take(edited(half, 1, { annotator: 'Ann' }));
  expect(await brief()).toEqual(['Ann s100 blocked', 'Ann s200 passable', 'Ben s100 blocked', 'Ben s200 passable']);
});

test('a copied row starts a new label, but typing over a colleague’s row is refused', async () => {
  const { sheet, take, brief } = await labelled();
  const mine = { annotator: 'Cy', verdict: 'unsure' };
  await expect(take(edited(sheet, 0, mine))).rejects.toThrow('empty the id column');
  await take([...sheet, { ...sheet[0], ...mine }]);
  expect(await brief()).toEqual(expect.arrayContaining(['Ann s100 blocked', 'Cy s100 unsure']));
  await take(edited(sheet, 1, { annotator: 'Cy' }));
  expect((await take(edited(sheet, 1, mine))).counts.changed).toBe(1);
});

test.each([
  ['José', 'JosÃ©'],
  ['José', 'Jos√©'],
  ['Łukasz', '?ukasz'],
  ['Łukasz', 'Å\uF181ukasz'],
  ['007', '7'],
])('%s garbled as %s is the same person', async (name, garbled) => {
  const { sheet, take } = await labelled(name);
  const imported = await take(edited(sheet, 0, { annotator: garbled }));
  expect(imported).toMatchObject({ added: 0, warnings: [expect.stringContaining(`was read as "${name}"`)] });
});

test('text is repaired with no original to go by only where it is plainly garbled', () => {
  expect(restoreText('Zoë'.normalize('NFD'), ['Zoë'])).toBe('Zoë');
  const texts = ['ZoÃ«', 'Zoë', 'JOSÉ’s', 'São Tomé', 'Åsa', 'l’état'];
  expect(texts.map((text) => restoreText(text))).toEqual(['Zoë', ...texts.slice(1)]);
});

test('what cannot be used is said: the stands column, other columns, reworded times and deleted rows', async () => {
  const { sheet, take } = await labelled();
  const { rows, warnings } = await take(edited(sheet, 0, { stands: false, time: '27/12/26', remark: 'x' }).slice(0, 3));
  expect(rows).toMatchObject([{ outcome: 'left', reason: expect.stringContaining('stands column') }]);
  expect(warnings.join()).toMatch(/"27\/12\/26" could not be read.*not used: "remark".*no row for 1 stored label/);
});

test('a sheet with no scope takes that of the set, and is refused where both scopes fit', async () => {
  const [track, corridor] = [await newSet('track'), await newSet()];
  const sheet = 'session,stretch,annotator,verdict\none,s100,Ann,blocked';
  expect(await track.take(sheet, { homes: [] })).toMatchObject({ assumedScope: 'track' });
  for (const options of [{ targets: [track.home, corridor.home] }, { shownScope: 'corridor' }]) {
    await expect(track.take(sheet, { homes: [], ...options })).rejects.toThrow('Choose the scope');
  }
});

test('a sheet from before a renaming is not said to lack the renamed labels', async () => {
  const { sheet, take, edit } = await labelled('Anne');
  await edit({ action: 'rename', from: 'Anne', to: 'Ann' });
  expect((await take(sheet)).warnings).toEqual([]);
  expect((await take(sheet.slice(1))).warnings.join()).toContain('no row for 1 stored label.');
});

test('a sheet exported under a name that was then undone does not count that person twice', async () => {
  const { exported, take, edit, brief } = await labelled();
  const before = await brief();
  await edit({ action: 'rename', from: 'Ann', to: 'P1' });
  const sheet = await exported();
  await edit(UNDO);
  expect((await take(sheet)).counts).toMatchObject({ added: 0, left: 2, unchanged: 2 });
  expect(await brief()).toEqual(before);
});

test('the verdict "impassable" is read as blocked', async () => {
  const { take, brief } = await newSet();
  await take('stretch,annotator,verdict\ns100,Ann, Impassable\n');
  expect(await brief()).toEqual(['Ann s100 blocked']);
});

test('renaming and withdrawing survive an old sheet, and are undone latest first', async () => {
  const { sheet, take, edit, brief } = await labelled('Anne');
  const before = await brief();
  const { change } = await edit({ action: 'rename', from: 'anne', to: 'Ann' });
  await edit({ action: 'withdraw', annotator: 'Ben' });
  expect((await take(sheet)).counts).toMatchObject({ left: 4 });
  expect(await brief()).toEqual(['Ann s100 blocked', 'Ann s200 passable']);
  await take(edited(sheet, 0, { note: 'x' }));
  await expect(edit({ action: 'undo', change })).rejects.toThrow('Undo that first');
  for (let i = 0; i < 3; i++) await edit(UNDO);
  expect(await brief()).toEqual(before);
  await expect(edit(UNDO)).rejects.toThrow('Found no import');
  await expect(edit({ action: 'withdraw', annotator: 'Benn' })).rejects.toThrow('Did you mean "Ben"?');
});

test('a colleague’s undo reaches a label that was renamed here, and an undone import can be made again', async () => {
  const { take, edit, brief } = await newSet();
  const lines = [said('Anne', 's100', 'blocked'), said('Anne', 's200', 'blocked')];
  await take(toJsonLines(lines));
  await edit({ action: 'rename', from: 'Anne', to: 'Ann' });
  const later = toJsonLines([...lines, undoOf(lines[0]), said('Ben', 's100', 'unsure')]);
  for (let round = 0; round < 2; round++) {
    await take(later);
    expect((await take(later)).added).toBe(0);
    expect(await brief()).toEqual(['Ann s200 blocked', 'Ben s100 unsure']);
    await edit(UNDO);
    expect(await brief()).toEqual(['Ann s100 blocked', 'Ann s200 blocked']);
  }
});

test('a label that another copy took for blind is not, if its author had seen the flags', async () => {
  const { take, standing } = await newSet();
  const lines = [said('Ann', 's100', 'blocked', { blind: false }), said('Ann', 's100', 'passable')];
  await take(toJsonLines(lines));
  expect(await standing()).toMatchObject({ labels: [{ verdict: 'passable', blind: false }], independent: [] });
});

const name = fc.constantFrom('Ann', 'Anna', 'Annabel');
const stretch = fc.constantFrom('s100', 's200');
const verdict = fc.constantFrom('blocked', 'passable', 'unsure');
const cells = fc.oneof(
  fc.record({ verdict: fc.oneof(verdict, fc.constant('')) }),
  fc.record({ note: fc.constantFrom('', 'a', 'b') }),
  fc.record({ annotator: name }),
  fc.record({ blind: fc.constantFrom('true', 'false') }),
  fc.record({ stretch }),
);
const step = fc.oneof(
  fc.record({ label: fc.tuple(name, stretch, verdict, fc.record({ blind: fc.boolean() })) }),
  fc.record({ takeBack: fc.nat() }),
  fc.record({ save: fc.constantFrom('with ids', 'without') }),
  {
    weight: 3,
    arbitrary: fc.record({ edits: fc.array(fc.tuple(fc.nat(), cells), { maxLength: 3 }), undo: fc.boolean() }),
  },
);

test('after any import the sheet is in force or the report says why; a repeat changes nothing; undo restores', async () => {
  const FIELDS = ['annotator', 'stretch', 'verdict', 'note', 'blind'];
  const textOf = (label) => FIELDS.map((field) => label[field]).join();
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 10 }), async (steps) => {
      const set = await labelled('Ann', 'Anna');
      const inForce = async () => {
        const { labels, independent } = await set.standing();
        return [labels, independent].map((each) => each.map((label) => `${textOf(label)} ${label.time}`).sort());
      };
      const stored = () => readFileSync(set.store.label, 'utf8');
      let { sheet } = set;
      for (const { label, takeBack, save, edits, undo } of steps) {
        const { labels } = await set.standing();
        if (label) await set.label(...label);
        if (takeBack !== undefined && labels.length > 0) {
          const { format, version, id, time, ...draft } = undoOf(labels[takeBack % labels.length]);
          await recordLabel(set.store, draft);
        }
        if (save)
          sheet = (await set.exported()).map((row) => (save === 'without' ? { ...row, id: '', time: '' } : row));
        if (!edits || sheet.length === 0) continue;

        for (const [at, change] of edits) sheet = edited(sheet, at % sheet.length, change);
        const [before, bytes] = [await inForce(), stored()];
        const preview = await set.take(sheet, { dryRun: true });
        expect(stored()).toBe(bytes);
        const { rows, counts, change } = await set.take(sheet);
        expect(counts).toEqual(preview.counts);
        expect(stored().startsWith(bytes)).toBe(true);

        const after = await inForce();
        for (const [i, row] of sheet.entries()) {
          const { outcome, reason = '' } = rows.find(({ place }) => place === `in, row ${i + 2}`) ?? {};
          const isExplained = outcome === 'left' || /Revised since|later label|Not blind/.test(reason);
          if (row.verdict !== '' && !isExplained) expect(after.flat().join('\n')).toContain(textOf(row));
        }
        const written = stored();
        expect((await set.take(sheet)).added).toBe(0);
        expect(stored()).toBe(written);
        if (undo && change) {
          await set.edit({ action: 'undo', change });
          expect(await inForce()).toEqual(before);
        }
      }
    }),
    { seed: 1, numRuns: 20, endOnFailure: true },
  );
}, 120_000);
