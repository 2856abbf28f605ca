// Keeps a report short to read: empty sections are left out, and long tables move to appendices.
import { formatCount } from './format';
import type { ReportBlock, ReportDocument, ReportSection } from './report-document';

const MAX_ROWS_IN_PLACE = 15;

export function appendixName(index: number): string {
  return `Appendix ${index < 26 ? String.fromCharCode(65 + index) : index + 1}`;
}

export function withAppendices(report: ReportDocument): ReportDocument {
  const appendices: ReportSection[] = [];

  /** The long tables under one heading share an appendix, and a sentence points to it. */
  function moveLongTables(sectionTitle: string, blocks: readonly ReportBlock[]): ReportBlock[] {
    let title = sectionTitle;
    return blocks.flatMap((block): ReportBlock | [] => {
      if (block.kind === 'subheading') title = block.text;
      if (block.kind !== 'table' || block.rows.length <= MAX_ROWS_IN_PLACE) return block;
      const last = appendices.at(-1);
      if (last?.title === title) {
        last.blocks.push(block);
        return [];
      }
      const text = `The table (${formatCount(block.rows.length, 'row')}) is in ${appendixName(appendices.length)}.`;
      appendices.push({ title, blocks: [block], isAppendix: true });
      return { kind: 'paragraph', text };
    });
  }

  const lead = moveLongTables(report.title, report.lead);
  const sections = report.sections
    .filter(({ blocks }) => blocks.length > 0)
    .flatMap((section): ReportSection | [] => {
      const tables = section.blocks.filter((block) => block.kind === 'table');
      const isList = section.blocks.every(({ kind }) => kind === 'table' || kind === 'paragraph');
      if (section.isAppendix || (isList && tables.some(({ rows }) => rows.length > MAX_ROWS_IN_PLACE))) {
        appendices.push({ ...section, isAppendix: true });
        return [];
      }
      return { ...section, blocks: moveLongTables(section.title, section.blocks) };
    });
  return { ...report, lead, sections: [...sections, ...appendices] };
}
