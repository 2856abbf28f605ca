// A report as a PDF: a first page that stands alone, numbered sections with bookmarks, and page numbers.
import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import type { ReportDocument, ReportSection } from '../../core/analysis/report-document';
import { drawBlocks, openingHeight } from './blocks';
import { CITATION } from './citation';
import { makeDrawable, missingCharactersNote, registerFonts } from './fonts';
import { COLORS, createSheet, LEFT, PAGE, type Sheet, STYLES, WIDTH } from './sheet';

const HEADING_HEIGHT = 42;
/** Two lines of the title, or three in the smaller style. */
const MAX_TITLE_HEIGHT = 62;

/** Points at the cursor. pdfkit measures `left` from the page's right edge. */
function addBookmark({ doc, y }: Sheet, title: string): void {
  doc.outline.addItem(title, { fit: false, top: y, left: PAGE.width } as { expanded?: boolean });
}

function drawMasthead(sheet: Sheet, { kind, title, subtitle }: ReportDocument): void {
  addBookmark(sheet, 'Summary');
  sheet.y = sheet.write(kind.toUpperCase(), STYLES.kind, sheet.y) + 3;
  const style = sheet.measure(title, STYLES.title) > MAX_TITLE_HEIGHT ? STYLES.longTitle : STYLES.title;
  sheet.y = sheet.write(title, style, sheet.y, { height: MAX_TITLE_HEIGHT }) + 2;
  sheet.y = sheet.write(subtitle, STYLES.subtitle, sheet.y) + 11;
}

function drawSection(sheet: Sheet, { title, blocks }: ReportSection, number: number): void {
  sheet.reserve(HEADING_HEIGHT + openingHeight(blocks));
  if (sheet.y > PAGE.top) sheet.y += 10;
  addBookmark(sheet, `${number} ${title}`);
  sheet.y = sheet.write(`${number}  ${title}`, STYLES.heading, sheet.y);
  sheet.rule(sheet.y, COLORS.accent, 0.5);
  sheet.y += 9;
  drawBlocks(sheet, blocks);
}

function drawFooters(sheet: Sheet, footer: string): void {
  const { count } = sheet.doc.bufferedPageRange();
  const y = PAGE.height - 40;
  for (let page = 0; page < count; page++) {
    sheet.doc.switchToPage(page);
    sheet.rule(y - 6, COLORS.grid, 0.5);
    // Given a height, text in the margin does not start another page.
    sheet.write(footer, STYLES.caption, y, { width: WIDTH - 80, height: 12 });
    sheet.write(`Page ${page + 1} of ${count}`, STYLES.caption, y, { align: 'right', height: 12 });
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
  const { drawable, missing } = makeDrawable(doc, { ...report, sections: [...report.sections, CITATION] });
  const sheet = createSheet(doc);
  drawMasthead(sheet, drawable);
  drawBlocks(sheet, drawable.lead);
  if (missing.length > 0) drawBlocks(sheet, [{ kind: 'warning', text: missingCharactersNote(missing) }]);
  // The first page stands alone. If it has run over, the sections follow on from there.
  if (report.sections.length > 0 && doc.bufferedPageRange().count === 1) sheet.newPage();
  for (const [i, section] of drawable.sections.entries()) drawSection(sheet, section, i + 1);
  drawFooters(sheet, drawable.footer);
  doc.end();
  return buffer(doc);
}
