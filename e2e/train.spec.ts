import { runOutrider } from './support/cli';
import { expect, test } from './support/fixture';
import { button, expectAccessible, readLog, rowsOf, startSession, untilDistance } from './support/window';

const FEW_FENCES = {
  format: 'outrider-scenery',
  version: 1,
  extends: 'train',
  items: [
    {
      ...{ name: 'fence', copies: 2, probability: 0, lanes: [2], spacing: 0, delay: [0, 0] },
      meshes: [{ name: 'board', parts: [{ shape: 'box', position: [0, 1, 0], size: [0.2, 2, 9], color: '#8a6a48' }] }],
    },
  ],
};

/** Counts every WebGL call that makes or frees something. */
function countResources() {
  const calls = WebGL2RenderingContext.prototype;
  window.resourceCalls = 0;
  for (const name of Object.keys(calls).filter((key) =>
    /^(create|delete)(?!Query)|^bufferData$|^texStorage/.test(key),
  )) {
    const original = calls[name];
    calls[name] = function (...args) {
      window.resourceCalls++;
      return original.apply(this, args);
    };
  }
}

test('a journey is driven, makes no GPU resource on the way, verifies and replays', async ({ workbench }) => {
  const { page } = workbench;
  await page.evaluate(countResources);
  await page.getByLabel('Preset').selectOption('train');
  const buffer = Buffer.from(JSON.stringify(FEW_FENCES));
  await page.getByLabel('Tables file').setInputFiles({ name: 'fences.json', mimeType: 'application/json', buffer });
  await expect(page.getByLabel('Scenery', { exact: true })).toHaveValue('own');
  await page.getByLabel('Speed', { exact: true }).fill('123');
  await startSession(page);
  await untilDistance(page, 20);
  const madeAtStart = await page.evaluate(() => window.resourceCalls);
  expect(madeAtStart).toBeGreaterThan(100);

  await page.getByRole('radiogroup', { name: 'Side to change' }).getByText('Left').click();
  await button(page, 'city').click();
  await page.getByLabel('Curve point 1').press('ArrowUp');
  await page.keyboard.press('c');
  await page.keyboard.press('v');
  await expect(page.getByRole('img', { name: 'The lanes from above' })).toBeVisible();
  await expect(page.locator('.hud')).toContainText('city | farmland');
  await untilDistance(page, 700);
  await page.keyboard.press('g');
  await expect(page.locator('.hud')).not.toContainText('123.0');
  expect(await page.evaluate(() => window.resourceCalls)).toBe(madeAtStart);
  await button(page, 'Stop').click();
  await expect(button(page, 'Open in Sessions')).toBeVisible();
  await expect(rowsOf(page, "Inspector's findings").first()).toContainText('fence');
  await expectAccessible(page);

  const { file, header, ofType } = readLog(workbench.library);
  expect(header.content.scenery.name).toBe('fences.json');
  expect(ofType('setting').map(({ key }) => key)).toEqual(['scenery.curve', 'train.running']);
  // Simulated in Chromium, and now again in Node.
  expect(runOutrider(['verify', file]).status).toBe(0);

  await button(page, 'Review').click();
  await button(page, 'Open the latest session').click();
  await rowsOf(page, "Inspector's findings").filter({ visible: true }).first().click();
  await expect(page.getByRole('heading', { name: 'Finding 1: starved' })).toBeVisible();
});
