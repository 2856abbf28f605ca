import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import getSystemFonts from 'get-system-fonts';
import { extractText, getDocumentProxy } from 'unpdf';
import { expect, test, vi } from 'vitest';
import { scratchFolder } from '../testing/scratch';
import { renderPdf } from './pdf';

vi.mock('get-system-fonts', () => ({ default: vi.fn() }));

const installed = await (await vi.importActual('get-system-fonts')).default();
const hasFont = installed.some((file) => /NotoSansCJK-Regular|wqy-microhei|msyh/.test(file));

const row = { label: '高墙 wall', series: 'あ', tone: 'primary', value: 0.5, interval: null };
const report = {
  kind: 'Report',
  title: 'Łódź 跨栏 ハードル',
  subtitle: '',
  date: '2026-01-01T00:00:00Z',
  footer: '',
  lead: [
    { kind: 'table', columns: [{ label: 'Name', width: 1, numeric: true }], rows: [['石 end'], ['plain end']] },
    { kind: 'chart', chart: { kind: 'rates', title: '', xLabel: '', rows: [row] }, height: 90, caption: '' },
  ],
  sections: [],
};

async function read() {
  const bytes = await renderPdf(report);
  const pdf = await getDocumentProxy(new Uint8Array(bytes));
  const { items } = await (await pdf.getPage(1)).getTextContent();
  return { bytes, items, text: (await extractText(pdf)).text[0].replace(/\s+/g, '') };
}

test.runIf(hasFont || process.env.OUTRIDER_REQUIRE_CJK_FONT)(
  'prints CJK names in text, tables and charts',
  async () => {
    const broken = path.join(scratchFolder(), 'NotoSansCJK.ttc');
    await writeFile(broken, 'ttcf and no more');
    vi.mocked(getSystemFonts).mockResolvedValueOnce([broken, ...installed]);
    const { bytes, items, text } = await read();
    for (const name of ['Łódź跨栏ハードル', '石end', '高墙wall']) expect(text).toContain(name);
    expect(text).not.toContain('cannotdraw');
    // Only the glyphs in use are embedded.
    expect(bytes.length).toBeLessThan(100_000);
    const [mixed, plain] = items.filter(({ str }) => str.endsWith('end')).map((item) => item.transform[4] + item.width);
    expect(mixed).toBeCloseTo(plain, 1);
  },
);

test('without such a font, says which characters are missing and what to install', async () => {
  vi.mocked(getSystemFonts).mockResolvedValueOnce(installed.filter((file) => file.includes('DejaVu')));
  const { text } = await read();
  expect(text).toContain('Łódź\uFFFD\uFFFD');
  expect(text).toMatch(/cannotdrawU\+8DE8.*installafont/);
});
