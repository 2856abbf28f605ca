// Careless hands in the label queue: nothing is labelled unseen, and no note is lost.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { runOutrider } from './support/cli';
import { expect, test } from './support/fixture';
import { shortRun } from './support/short-run';
import { button, pressInQueue, queueOf, untilSeen, withoutWebGl } from './support/window';

test('a double tap gives one verdict, notes and causes are kept, and S does not skip while trying', async ({
  workbench: { page, library },
  folder,
}) => {
  const session = path.join(library, 'session');
  expect(runOutrider([...shortRun(folder), '--no-report', '--out', session]).status).toBe(0);
  const queue = queueOf(page);
  const note = page.getByLabel('Note', { exact: true });
  async function openQueue() {
    await button(page, 'Review').click();
    await button(page, 'Open the latest session').click();
    await page.locator('.review-bar').getByText('Label', { exact: true }).click();
    await page.getByLabel('Your name').fill('Ann');
    await page.keyboard.press('Enter');
    await untilSeen(page);
  }
  await withoutWebGl(page);
  await openQueue();

  // Sent from within the page, so that a busy machine cannot stretch the gap.
  await page.evaluate(async () => {
    dispatchEvent(new KeyboardEvent('keydown', { key: 'b' }));
    while (document.querySelector('progress').value === 0) await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve, 80));
    dispatchEvent(new KeyboardEvent('keydown', { key: 'p' }));
  });
  await expect(queue).toContainText('“passable” came too soon');
  await untilSeen(page);
  await button(page, 'Passable').dblclick({ delay: 80 });
  await expect(queue).toContainText('No. 3');

  await page.keyboard.type('nnot sure yet');
  await page.keyboard.press('Escape');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type('2nroom on the left\n');
  await expect(queue).toContainText('Saved the note');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type('na wall');
  await button(page, 'Leave').click();
  await expect(page.getByText('A note without a verdict is kept')).toBeVisible();

  await page.reload();
  await openQueue();
  await expect(note).toHaveValue('not sure yet');
  await page.keyboard.press('t');
  await expect(page.locator('.try-banner')).toBeVisible();
  await page.keyboard.press('s');
  await expect(queue).toContainText('No. 3');
  await pressInQueue(page, 'u', 3);

  const lines = readFileSync(path.join(session, 'labels.jsonl'), 'utf8').trim().split('\n');
  const labels = lines.map((line) => JSON.parse(line));
  const stretches = [...new Set(labels.map(({ stretch }) => stretch))];
  expect(labels.map(({ stretch, verdict, cause, note }) => [stretches.indexOf(stretch), verdict, cause, note])).toEqual(
    [
      [0, 'blocked', null, ''],
      [1, 'passable', null, ''],
      [1, 'passable', 'room-beside-it', ''],
      [1, 'passable', 'room-beside-it', 'room on the left'],
      [0, 'blocked', null, 'a wall'],
      [2, 'unsure', null, 'not sure yet'],
    ],
  );
});
