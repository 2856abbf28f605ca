// Steps that the specs of the window share.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { extractText } from 'unpdf';

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const heading = (page: Page, name: string) => page.getByRole('heading', { name, exact: true });
export const rowsOf = (page: Page, table: string) => page.getByRole('table', { name: table }).locator('tbody tr');

export async function type(page: Page, label: string, text: string) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press('Enter');
}

export async function startSession(page: Page) {
  await button(page, 'Start').click();
  await expect(button(page, 'Pause')).toBeEnabled();
}

export async function untilDistance(page: Page, metres: number) {
  const shown = async () => Number((await page.locator('.run-status strong').innerText()).replace(/\D/g, ''));
  await expect.poll(shown, { timeout: 90_000, intervals: [100] }).toBeGreaterThanOrEqual(metres);
}

/** The library's only log. */
export function readLog(library: string) {
  const folders = readdirSync(library).filter((name) => !name.startsWith('.'));
  expect(folders).toHaveLength(1);
  const file = path.join(library, folders[0], 'session.jsonl');
  const lines = readFileSync(file, 'utf8').split('\n').slice(0, -1);
  const [header, ...events] = lines.map((line) => JSON.parse(line));
  return { file, header, events, ofType: (kind: string) => events.filter((event) => event.type === kind) };
}

export async function pdfText(file: string) {
  return (await extractText(new Uint8Array(readFileSync(file)), { mergePages: true })).text;
}

export async function expectAccessible(page: Page) {
  // Electron cannot open the second page that axe otherwise works in.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(
    violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
  ).toEqual([]);
}

/** Reloads the window as on a machine without WebGL. */
export async function withoutWebGl(page: Page) {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind === '2d' ? getContext.call(this, kind, ...rest) : null;
    };
  });
  await page.reload();
}

/** Takes out the errors that a test provoked. */
export function forgive(problems: string[], text: string) {
  problems.splice(0, problems.length, ...problems.filter((problem) => !problem.includes(text)));
}

export const queueOf = (page: Page) => page.getByRole('region', { name: 'Labelling' });

/** Waits until the queue takes a verdict: a stretch must first have been in view for a moment. */
export const untilSeen = (page: Page) => expect(queueOf(page)).toHaveAttribute('aria-busy', 'false');

/** Presses a key in the label queue, and waits until `done` stretches have a verdict. */
export async function pressInQueue(page: Page, key: string, done: number) {
  await untilSeen(page);
  await page.keyboard.press(key);
  await expect(queueOf(page).getByRole('progressbar')).toHaveAttribute('value', String(done));
}
