import { expect, test } from 'vitest';
import { withAppendices } from './appendices';

const table = (rows) => ({ kind: 'table', columns: [], rows: Array(rows).fill([]) });

test('leaves out empty sections, and points to the appendix that each long table moved to', () => {
  const { lead, sections } = withAppendices({
    lead: [{ kind: 'subheading', text: 'Cells' }, table(40)],
    sections: [
      { title: 'Empty', blocks: [] },
      { title: 'List', blocks: [table(16)] },
      { title: 'Mixed', blocks: [{ kind: 'chart' }, table(15), table(20), table(20)] },
    ],
  });
  expect(sections.map(({ title, blocks, isAppendix = false }) => [title, blocks.length, isAppendix])).toEqual([
    ['Mixed', 3, false],
    ['Cells', 1, true],
    ['List', 1, true],
    ['Mixed', 2, true],
  ]);
  expect(lead[1].text).toBe('The table (40 rows) is in Appendix A.');
  expect(sections[0].blocks[2].text).toBe('The table (20 rows) is in Appendix C.');
});
