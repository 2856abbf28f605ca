import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../../scripts/lib/checkout.mjs';
import { readCsv } from '../../scripts/lib/sweep-files.mjs';
import { jsonOf } from '../support/cli';
import { expect, test } from '../support/scratch';
import { pdfText } from '../support/window';

const FILES = {
  'tall.mjs': `export default {
    params: { height: { default: 2, min: 0, max: 10 } },
    detect: (stretch, world, { height }) => stretch.obstacles.some((o) => o.size[1] > height),
  };`,
  'count.mjs': 'export default { measure: (tile) => tile.obstacles.length };',
  'crash.mjs': 'export default { detect: (stretch) => stretch.id === "s50" || stretch.no.such };',
  'level.json': JSON.stringify({
    format: 'outrider-course',
    version: 1,
    ground: [{ x: [-9, 12], z: [0, 130] }],
    obstacles: [
      { position: [1, 3, 50.5], size: [26, 6, 1] },
      { position: [1, 0.35, 100.25], size: [26, 0.7, 0.5] },
    ],
  }),
};

test('run, check and score keep the answers of plug-ins, even of one that crashes', async ({ folder }) => {
  for (const [name, text] of Object.entries(FILES)) writeFileSync(path.join(folder, name), text);
  const run = jsonOf(folder, 'run --course level.json --detector crash.mjs --out run --no-report', 2);
  expect(run).toMatchObject({ status: 'complete', scorers: { detectors: { crash: { answered: 2, missing: 2 } } } });
  expect(run.scorers.detectors.crash.error).toContain('crash.mjs');

  const [scored] = jsonOf(folder, 'score run --detector tall.mjs --set detectors.tall.height=0.5').sessions;
  expect(scored.digest).toBe(run.digest);
  expect(scored.scoreboard.track.detectors.tall).toMatchObject({ truePositives: 1, falsePositives: 1 });

  const [course] = jsonOf(folder, 'check level.json --detector tall.mjs --metric count.mjs').courses;
  expect(course.stretches.map(({ flags }) => flags.tall.track)).toEqual([true, false]);
  expect(course.measures.count).toEqual(course.measures.objects);

  cpSync(path.join(ROOT, 'fixtures/v1/sweep'), path.join(folder, 'sweep'), { recursive: true });
  const log = () => readFileSync(path.join(folder, 'sweep/runs/cell-001-seed-0001/session.jsonl'), 'utf8');
  const before = log();
  jsonOf(folder, 'score sweep --metric count.mjs');
  const cells = readCsv(path.join(folder, 'sweep'), 'cells.csv');
  expect(cells.map((cell) => cell['measures.count'])).toEqual(cells.map((cell) => cell['measures.objects']));
  expect([Number(cells[1]['measures.count']) > 0, log()]).toEqual([true, before]);
  const report = await pdfText(path.join(folder, 'sweep/report.pdf'));
  const [, copy] = /outrider score repeat \\\s+--metric (\S+)/.exec(report);
  expect(readFileSync(path.join(folder, 'sweep', copy), 'utf8')).toBe(FILES['count.mjs']);
});

test("a detector's crash gives a sweep exit code 2, and stops a tuning", ({ folder }) => {
  for (const [name, text] of Object.entries(FILES)) writeFileSync(path.join(folder, name), text);
  const shared = '--course level.json --detector crash.mjs --set oracle.enabled=false --seeds 1 --duration 1 --jobs 1';
  const sweep = jsonOf(folder, `sweep ${shared} --vary player.runSpeed=20 --out sweep`, 2);
  expect(sweep).toMatchObject({ status: 'complete', runs: { finished: 1 } });
  const { error } = jsonOf(
    folder,
    `tune ${shared} --vary player.runSpeed=19:20:1 --target player.falls=min --out tuning`,
    2,
  );
  expect(error.message).toMatch(/^The tuning stopped.*crash\.mjs/);
});
