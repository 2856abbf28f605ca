import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { mergeTests, type Page } from '@playwright/test';
import { expect, test as inWindow } from './support/fixture';
import { test as withSample } from './support/sample-session';
import { button, expectAccessible, heading, readLog, rowsOf, withoutWebGl } from './support/window';

const test = mergeTests(inWindow, withSample);

const field = (page: Page, name: string) => page.getByRole('textbox', { name, exact: true });
const timeline = (page: Page) => page.getByRole('slider', { name: 'Timeline' });
const expectTick = (page: Page, tick: number) => expect(timeline(page)).toHaveAttribute('aria-valuenow', String(tick));

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

async function goTo(page: Page, key: 't' | 'm', text: string) {
  await press(page, key);
  await page.keyboard.type(text);
  await press(page, 'Enter');
}

/** Keeps the page from drawing until the returned function is called. */
async function holdFrames(page: Page) {
  const release = await page.evaluateHandle(() => {
    const request = requestAnimationFrame;
    const held: FrameRequestCallback[] = [];
    window.requestAnimationFrame = (callback) => -held.push(callback);
    return () => {
      window.requestAnimationFrame = request;
      for (const callback of held) request(callback);
    };
  });
  return () => release.evaluate((call) => call());
}

async function review(page: Page) {
  await page.getByRole('navigation').getByRole('button', { name: 'Sessions' }).press('Enter');
  await page.getByRole('main').getByRole('button', { name: 'Review', exact: true }).press('Enter');
  await expect(timeline(page)).toBeFocused();
}

test('an interrupted session is replayed by keyboard, and its dashboards follow', async ({ workbench, sample }) => {
  const { page, library } = workbench;
  sample.copyTo(path.join(library, 'cut'), (text) =>
    // Tick 205 is made slow, and the last chunk is torn.
    text
      .replace(/("firstTick":201,.*"tickMicros":\[(?:[^,]+,){4})[^,]+/, '$19876500')
      .slice(0, text.lastIndexOf('"poses"')),
  );
  const { ofType } = readLog(library);
  const lastTick = ofType('chunk').at(-1).tick;
  const positions = ofType('chunk').flatMap((chunk) => chunk.poses.playerZ);
  const records = ofType('blockage');
  const newest = rowsOf(page, 'Blockage records').first().locator('td').first();
  const expectRecordsUpTo = (tick: number) =>
    expect(newest).toHaveText(String(records.findLast((one) => one.tick <= tick).id));
  await withoutWebGl(page);
  // The Distance field gets its first value with the first frame, which a slow machine draws after typing has begun.
  const releaseFrames = await holdFrames(page);
  await review(page);
  await expect(page.getByText('This log has no end.')).toBeVisible();
  await press(page, 'm', '2');
  await releaseFrames();
  await expect(page.locator('.playhead')).toHaveAttribute('style', /left/);
  await press(page, '0', '0', ' ', 'm', 'Enter');
  const at200 = positions.findIndex((z) => z >= 200);
  await expectTick(page, at200);
  await expectRecordsUpTo(at200);
  await press(page, 'ArrowRight', 'ArrowRight', 'Shift+ArrowLeft');
  await expectTick(page, at200 - 48);
  await expect(field(page, 'Distance')).toHaveValue(positions[at200 - 48].toFixed(1));

  const mark = records.findLast(({ tick }) => tick < at200 - 48).tick;
  await press(page, ',');
  await expectTick(page, mark);
  await expectRecordsUpTo(mark);
  await press(page, 'ArrowLeft');
  await expectRecordsUpTo(mark - 1);

  await goTo(page, 't', '99999');
  await expect(page.getByRole('alert')).toContainText(`expected a whole tick from 0 to ${lastTick}`);
  await press(page, 'Escape', 'Home', 'e', 'e', 'e', 'e', 'e', 'Space');
  await expect(page.getByLabel('Speed', { exact: true })).toHaveText('16×');
  await expectTick(page, lastTick);
  await expect(button(page, 'Play')).toBeVisible();

  await goTo(page, 't', '300');
  await press(page, 'z', 'z', 'o', 'Space');
  const tickNow = async () => Number(await timeline(page).getAttribute('aria-valuenow'));
  const seen: number[] = [];
  const hasGoneRound = async () => seen.push(await tickNow()) > 1 && seen[seen.length - 1] < seen[seen.length - 2];
  await expect.poll(hasGoneRound, { intervals: [30] }).toBe(true);
  await press(page, 'Space', 'x', 'x', 'x');
  expect(Math.max(...seen) - Math.min(...seen)).toBeLessThanOrEqual(Math.ceil(lastTick / 4));

  await page.getByRole('button', { name: /^9,876.5 ms/ }).press('Enter');
  await expectTick(page, 205);
  await press(page, 'd');
  await rowsOf(page, 'Blockage records').nth(20).press('Enter');
  await expect(heading(page, 'Record 21')).toBeVisible();
  await expectTick(page, records[20].tick);
  await expectAccessible(page);

  const box = (await timeline(page).boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
  await page.mouse.move(box.x + (box.width * 205) / lastTick + 2, box.y + box.height - 7);
  await page.mouse.down();
  await expectTick(page, 205);
  await page.mouse.move(box.x + box.width + 30, box.y);
  await page.mouse.up();
  await expectTick(page, lastTick);

  await press(page, '?');
  await expect(page.getByRole('dialog')).toContainText('Step a tick');
  await press(page, 'Escape');
  await button(page, 'Run').click();
  await button(page, 'Review').click();
  await expectTick(page, lastTick);
});

test('each camera and overlay changes the saved picture, and a tick always looks the same', async ({
  workbench,
  sample,
}) => {
  const { page, library } = workbench;
  // Without its verdicts, so that the witness has to be found.
  rmSync(path.join(path.dirname(sample.copyTo(path.join(library, 'sample'))), 'analysis.jsonl'));
  const { tick } = readLog(library)
    .ofType('removal')
    .find((removal) => removal.tick > 50);
  const picture = async (...keys: string[]) => {
    await press(page, ...keys);
    return readFileSync(await workbench.saveFile(() => press(page, 's')));
  };
  await review(page);
  await press(page, 'd', 'd', 'c', 'c');
  await goTo(page, 't', String(tick + 35));
  const first = await workbench.saveFile(() => press(page, 's'));
  expect(path.basename(first)).toBe(`sample-tick-${tick + 35}.png`);
  const aerial = readFileSync(first);
  expect(aerial.toString('latin1', 1, 4)).toBe('PNG');

  const pictures = [aerial, await picture('r'), await picture('j'), await picture('f', 'v'), await picture('c', 'c')];
  await press(page, 'w', 'w');
  await expect(page.getByText(/ m: passable$/)).toBeVisible({ timeout: 60_000 });
  pictures.push(await picture());
  expect(new Set(pictures.map((png) => png.toString('base64'))).size).toBe(pictures.length);

  await press(page, 'End', 'w', 'r', 'v', 'c', 'c');
  await goTo(page, 't', String(tick + 35));
  expect((await picture()).equals(aerial)).toBe(true);
});
