// A report as a PDF: a first page that stands alone, numbered sections with bookmarks, and page numbers.
import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import { appendixName } from '../../core/analysis/appendices';
import type { ReportDocument, ReportSection } from '../../core/analysis/report-document';
import { APP_VERSION } from '../installation';
import { drawBlocks, startHeight } from './blocks';
import { addCjkFont, findCjkFont } from './cjk-font';
import { makeDrawable, missingCharactersNote, registerFonts } from './fonts';
import { COLORS, createLayout, LEFT, PAGE, type PdfLayout, STYLES, WIDTH } from './layout';

const HEADING_HEIGHT = 42;
/** Two lines of the title, or three in the smaller style. */
const MAX_TITLE_HEIGHT = 62;

/** Adds a bookmark at the cursor. pdfkit measures `left` from the page's right edge. */
function addBookmark({ doc, y }: PdfLayout, title: string): void {
  doc.outline.addItem(title, { fit: false, top: y, left: PAGE.width } as { expanded?: boolean });
}

function drawTitle(layout: PdfLayout, { kind, title, subtitle }: ReportDocument): void {
  addBookmark(layout, 'Summary');
  layout.y = layout.write(kind.toUpperCase(), STYLES.kind, layout.y) + 3;
  const style = layout.measure(title, STYLES.title) > MAX_TITLE_HEIGHT ? STYLES.longTitle : STYLES.title;
  layout.y = layout.write(title, style, layout.y, { height: MAX_TITLE_HEIGHT }) + 2;
  layout.y = layout.write(subtitle, STYLES.subtitle, layout.y) + 11;
}

function drawSection(layout: PdfLayout, { title, blocks }: ReportSection, number: string): void {
  layout.reserve(HEADING_HEIGHT + startHeight(blocks));
  if (layout.y > PAGE.top) layout.y += 10;
  addBookmark(layout, `${number} ${title}`);
  layout.y = layout.write(`${number}  ${title}`, STYLES.heading, layout.y);
  layout.rule(layout.y, COLORS.accent, 0.5);
  layout.y += 9;
  drawBlocks(layout, blocks);
}

function drawFooters(layout: PdfLayout, footer: string): void {
  const { count } = layout.doc.bufferedPageRange();
  const y = PAGE.height - 40;
  for (let page = 0; page < count; page++) {
    layout.doc.switchToPage(page);
    layout.rule(y - 6, COLORS.grid, 0.5);
    // Given a height, text in the margin does not start another page.
    layout.write(footer, STYLES.caption, y, { width: WIDTH - 80, height: 12 });
    layout.write(`Page ${page + 1} of ${count}`, STYLES.caption, y, { align: 'right', height: 12 });
  }
}

export async function renderPdf(report: ReportDocument): Promise<Uint8Array> {
  const doc = new PDFDocument({
    size: [PAGE.width, PAGE.height],
    margins: { top: PAGE.top, bottom: PAGE.bottom, left: LEFT, right: LEFT },
    // No default font: given one that is also registered, pdfkit reads the file again each time it is chosen.
    font: '',
    bufferPages: true,
    displayTitle: true,
    lang: 'en',
    info: { Title: report.title, Subject: report.kind, Creator: 'Outrider', CreationDate: new Date(report.date) },
  });
  registerFonts(doc);
  const cjkFont = await findCjkFont(JSON.stringify(report).normalize());
  if (cjkFont) addCjkFont(doc, cjkFont);
  const { drawable, missing } = makeDrawable(doc, { ...report, sections: [...report.sections, CITATION] }, cjkFont);
  const layout = createLayout(doc);
  drawTitle(layout, drawable);
  drawBlocks(layout, drawable.lead);
  if (missing.length > 0) drawBlocks(layout, [{ kind: 'warning', text: missingCharactersNote(missing) }]);
  // The first page stands alone. If it has run over, the sections follow on from there.
  if (report.sections.length > 0 && doc.bufferedPageRange().count === 1) layout.newPage();
  const numbered = drawable.sections.filter(({ isAppendix }) => !isAppendix);
  const appendices = drawable.sections.filter(({ isAppendix }) => isAppendix);
  for (const [i, section] of numbered.entries()) drawSection(layout, section, String(i + 1));
  for (const [i, section] of appendices.entries()) drawSection(layout, section, appendixName(i));
  drawFooters(layout, drawable.footer);
  doc.end();
  return buffer(doc);
}

/** The last numbered section of every PDF. It must agree with CITATION.cff. */
export const CITATION: ReportSection = {
  title: 'How to cite',
  blocks: [
    {
      kind: 'terms',
      items: [
        ['The software', `The Outrider authors. Outrider, version ${APP_VERSION}.`],
        [
          'The source paper',
          '“Runtime Evaluation of Procedural Content Generation in an Endless Runner Game Using Autonomous Agents”. arXiv:2605.01783. Outrider’s runner and its two agents follow it.',
        ],
      ],
    },
  ],
};
