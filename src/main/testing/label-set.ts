// A made-up label set on the disk, and what a user does to its labels.
import path from 'node:path';
import Papa from 'papaparse';
import { currentDecisions } from '../../core/runner/evaluation/labels/decisions';
import { createDraw, DEFAULT_DRAW } from '../../core/runner/evaluation/labels/label-set';
import { allLabelsTable } from '../../core/runner/evaluation/labels/session-labels';
import { poolWith, said } from '../../core/runner/evaluation/labels/testing/made-up';
import { csvChunks } from '../export/csv';
import { editLabels } from '../labels/changes';
import { holderOf } from '../labels/copies';
import { writeLabelSet } from '../labels/draw';
import { importLabels } from '../labels/import';
import { readLabels, recordLabel, setStore } from '../labels/label-store';
import { scratchFolder } from './scratch';

/** Session "one" has s100 to s400. Session "two" has another s400, and s500. */
export async function newSet(scope = 'corridor') {
  const two = poolWith(1, 1, 'two', 4);
  two.items[0].stretch.objects[0].yaw = 45;
  const draw = createDraw({ ...DEFAULT_DRAW, scope });
  for (const pool of [poolWith(2, 2), two]) draw.add(pool);
  const home = { kind: 'set', file: path.join(scratchFolder(), 'study.json') };
  await writeLabelSet(home.file, draw.finish().set);
  const store = setStore(home.file);
  const standing = async () => currentDecisions(await readLabels(store));
  const fileOf = (sheet) => ({ name: 'in', bytes: Buffer.from(Array.isArray(sheet) ? Papa.unparse(sheet) : sheet) });
  return {
    home,
    store,
    standing,
    /** Takes text, or rows as `exported` gives them. */
    take: (sheet, { more = [], ...options } = {}) =>
      importLabels(
        { files: [sheet, ...more].map(fileOf), targets: [home], homes: [home], scope: null, ...options },
        () => {},
      ),
    edit: async (edit) => editLabels([await holderOf(home)], edit),
    /** As the queue does. */
    label(...given) {
      const { format, version, id, time, ...draft } = said(...given);
      return recordLabel(store, draft);
    },
    async exported() {
      const text = [...csvChunks(allLabelsTable(await readLabels(store)))].join('');
      return Papa.parse(text, { header: true, skipEmptyLines: true }).data;
    },
    verdicts: async () => (await standing()).labels.map(({ verdict }) => verdict),
    brief: async () =>
      (await standing()).labels.map((each) => `${each.annotator} ${each.stretch} ${each.verdict}`).sort(),
  };
}
