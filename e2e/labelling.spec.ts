import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Locator, Page } from '@playwright/test';
import Papa from 'papaparse';
import { runOutrider } from './support/cli';
import { expect, test } from './support/fixture';
import {
  button,
  expectAccessible,
  pdfText,
  pressInQueue,
  queueOf,
  readLog,
  untilDistance,
  withoutWebGl,
} from './support/window';

const VERDICTS = { b: 'blocked', p: 'passable' };
const TELLTALES = /flag|oracle|impassable|undecided|remov|culprit|fault-|aerial|s\d{2,}\b/i;

const linesOf = (file: string) =>
  readFileSync(file, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

async function tabTo(target: Locator) {
  await expect(target).toBeVisible();
  for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
    expect(presses, 'presses of Tab').toBeLessThan(150);
    await target.page().keyboard.press('Tab');
  }
}

async function activate(target: Locator) {
  await tabTo(target);
  await target.page().keyboard.press('Enter');
}

async function openLabelMode(page: Page) {
  await activate(button(page, 'Review'));
  await tabTo(page.getByRole('radio', { name: 'Replay' }));
  await page.keyboard.press('ArrowRight');
  await activate(button(page, 'Open the latest session'));
}

/** Returns the queue's length. */
async function startAs(page: Page, name: string) {
  await tabTo(page.getByLabel('Your name'));
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.type(`${name}\n`);
  await expect(queueOf(page)).toBeFocused();
  return Number(await queueOf(page).getByRole('progressbar').getAttribute('max'));
}

test('by keyboard alone, two people label a recorded session blind, through a crash, into the PDF', async ({
  workbench,
  folder,
}) => {
  let { page } = workbench;
  await withoutWebGl(page);
  await tabTo(page.getByLabel('Preset', { exact: true }));
  await page.keyboard.type('faults');
  await activate(button(page, 'Start'));
  await untilDistance(page, 70);
  await page.keyboard.press('t');
  await expect(button(page, 'Run again')).toBeVisible();
  const log = readLog(workbench.library).file;
  const [recorded, labelsFile] = [readFileSync(log), path.join(path.dirname(log), 'labels.jsonl')];

  await workbench.restart();
  page = workbench.page;
  await withoutWebGl(page);
  await openLabelMode(page);
  const total = await startAs(page, 'Ann');
  expect(total).toBeGreaterThan(3);
  await pressInQueue(page, 'u', 1);
  await pressInQueue(page, 'z', 0);
  await page.keyboard.type('1n=1+1 but short\n');
  await pressInQueue(page, 'p', 1);
  await page.keyboard.press('s');
  await pressInQueue(page, 'b', 2);

  await workbench.restart();
  appendFileSync(labelsFile, '{"format":"outrider-lab');
  page = workbench.page;
  await withoutWebGl(page);
  await openLabelMode(page);
  await startAs(page, 'Ann');
  await expect(queueOf(page)).toContainText(`2 of ${total} done`);
  await expect(queueOf(page)).toContainText('No. 4');
  for (let done = 2; done < total; done++) await pressInQueue(page, 'pb'[done % 2], done + 1);
  await expect(page.getByText('The queue is done')).toBeVisible();
  await page.keyboard.press('Escape');

  await startAs(page, 'Ben');
  for (let done = 0; done < total; done++) {
    expect(await page.locator('.review').innerHTML()).not.toMatch(TELLTALES);
    await expect(page.locator('body')).not.toContainText(/\bAnn\b|but short|impassable|Blockage records/);
    await pressInQueue(page, 'ppb'[done % 3], done + 1);
  }

  const [undone, undo, ...labels] = linesOf(labelsFile);
  expect(undo.undoes).toBe(undone.id);
  expect(labels[0]).toMatchObject({
    annotator: 'Ann',
    verdict: VERDICTS.p,
    cause: 'jumpable',
    note: '=1+1 but short',
    blind: true,
  });
  const [ann, ben] = ['Ann', 'Ben'].map(
    (name) => new Map(labels.filter((line) => line.annotator === name).map((line) => [line.stretch, line.verdict])),
  );
  expect([labels.length, ann.size, ben.size]).toEqual([2 * total, total, total]);

  runOutrider(['export', log, '--out', folder]);
  const table = (name: string) =>
    Papa.parse<Record<string, string>>(readFileSync(path.join(folder, name), 'utf8'), {
      header: true,
      skipEmptyLines: true,
    }).data;
  const flagged = table('stretches.csv')
    .filter((row) => row.flaggedBy !== '')
    .map((row) => row.stretch);
  expect([...ann.keys()]).toEqual(expect.arrayContaining(flagged));
  expect(table('labels.csv')[0].note).toBe("'=1+1 but short");
  const agreed = [...ann.keys()].filter((stretch) => ann.get(stretch) === ben.get(stretch));
  const settled = flagged.filter((stretch) => agreed.includes(stretch));
  const falsePositives = settled.filter((stretch) => ann.get(stretch) === VERDICTS.p).length;
  const [a, b] = [ann, ben].map((own) => [...own.values()].filter((verdict) => verdict === VERDICTS.b).length / total);
  const chance = a * b + (1 - a) * (1 - b);
  const kappa = ((agreed.length / total - chance) / (1 - chance))
    .toFixed(3)
    .replace('-0.000', '0.000')
    .replace('-', '−');
  const percent = (count: number, of: number) => (of > 0 ? `${((100 * count) / of).toFixed(1)}%` : 'undefined');

  await activate(button(page, 'See the results'));
  const text = (
    await pdfText(await workbench.saveFile(() => activate(button(page, 'Save the session’s PDF'))))
  ).replace(/\s+/g, ' ');
  expect(text).toContain(`${total} stretches labelled for the corridor by Ann (${total}) and Ben (${total})`);
  expect(text).toContain(`False positives by label ${percent(falsePositives, settled.length)}`);
  expect(text).toContain(`${falsePositives} of ${settled.length} flagged`);
  expect(text).toContain(`Percent agreement ${percent(agreed.length, total)}`);
  expect(text).toContain(`Cohen’s κ ${kappa}`);
  expect(readFileSync(log).equals(recorded)).toBe(true);
});

test('a colleague with no sessions tries and labels a set, and the labels come back once', async ({
  workbench,
  folder,
}) => {
  const { page } = workbench;
  const outrider = (...args: string[]) => JSON.parse(runOutrider([...args, '--json'], folder).stdout);
  const course = path.resolve('resources/courses/hurdle.json');
  outrider('run', '--course', course, '--no-report', '--out', 'runs/deep/hurdle');
  expect(outrider('labels', 'draw', 'runs', '--out', 'study.json')).toMatchObject({ items: 1, sessions: 1 });

  await button(page, 'Review').click();
  await page.getByText('Label sets', { exact: true }).click();
  await expectAccessible(page);
  await page.getByLabel('Open a label set').setInputFiles(path.join(folder, 'study.json'));
  await expect(page.getByLabel('Your name')).toBeVisible();
  await expectAccessible(page);
  await startAs(page, 'Cy');
  await expectAccessible(page);
  await page.keyboard.press('t');
  await page.keyboard.down('d');
  await expect(page.getByText('You left the corridor.')).toBeVisible();
  await page.keyboard.up('d');
  await pressInQueue(page, 'b', 1);
  const returned = await workbench.saveFile(() => button(page, 'Save the labels for a colleague').click());
  const [label] = linesOf(returned);
  expect(label).toMatchObject({ annotator: 'Cy', verdict: VERDICTS.b, tried: true });

  const into = ['--into', 'study.json', '--into', 'runs'];
  expect(outrider('labels', 'import', returned, ...into)).toMatchObject({ added: 1 });
  expect(outrider('labels', 'import', returned, ...into)).toMatchObject({ added: 0 });
  expect(outrider('agreement', 'runs/deep/hurdle')).toMatchObject({
    items: 1,
    annotators: 1,
    cohenKappa: null,
    scope: 'corridor',
  });

  await button(page, 'See the results').click();
  writeFileSync(path.join(folder, 'di.csv'), `Stretch;Annotator;Verdict\n${label.stretch};Di;Passable\n`);
  await page.getByLabel('Import labels').setInputFiles(path.join(folder, 'di.csv'));
  await expect(page.getByRole('table', { name: 'Rows' })).toContainText(
    `row 2Di${label.stretch}, corridorAddedpassable`,
  );
  await expectAccessible(page);
  await page.getByRole('dialog').getByRole('button', { name: 'Import', exact: true }).click();
  await expect(page.getByText('1 tie and 0 disagreements with the oracle; 0 adjudicated, 1 waiting.')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Open the adjudication queue').click();
  await startAs(page, 'Ed');
  await expect(page.getByRole('region', { name: 'Flags and verdicts' })).toContainText('Cy: blocked, tried it');
  await pressInQueue(page, 'p', 1);
  await button(page, 'See the results').click();
  await expect(page.getByText('1 of the 1 flagged with a verdict is a false positive')).toBeVisible();

  await button(page, 'Annotators and imports').click();
  await page.getByLabel('Name of Cy').fill('Zoë');
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Name of Zoë')).toBeVisible();
  await button(page, 'Withdraw Ed').click();
  await expect(page.getByLabel('Name of Ed')).toBeHidden();
  await button(page, 'Undo the import of di.csv').click();
  await expect(page.getByLabel('Name of Di')).toBeHidden();
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  const sheet = readFileSync(await workbench.saveFile(() => button(page, 'Save labels.csv').click()), 'utf8');
  expect(sheet).toMatch(/^\uFEFFsession,.*\n.*,Zoë,blocked,.*\n$/);

  await page.getByText('Label sets', { exact: true }).click();
  const buffer = readFileSync(path.join(folder, 'study.json'));
  await page
    .getByLabel('Open a label set')
    .setInputFiles({ name: 'study (1).json', mimeType: 'application/json', buffer });
  await startAs(page, 'Zoë');
  await expect(page.getByText('The queue is done')).toBeVisible();
});
