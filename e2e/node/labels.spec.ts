import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { runOutrider } from '../support/cli';
import { expect, test } from '../support/scratch';

test('a session and the set drawn from it keep the same labels, whichever is written to', ({ folder }) => {
  const outrider = (...args: string[]) => JSON.parse(runOutrider([...args, '--json'], folder).stdout);
  const inFolder = (name: string) => path.join(folder, name);
  const names = () => ['run', 'set.json'].map((each) => outrider('agreement', each).names.join());
  cpSync('fixtures/v1/sessions/course', inFolder('run'), { recursive: true });
  outrider('labels', 'draw', 'run', '--out', 'set.json');
  cpSync(inFolder('run'), inFolder('copy'), { recursive: true });
  writeFileSync(inFolder('sheet.csv'), 'stretch,annotator,verdict\ns40,Di,blocked\n');

  const before = readFileSync(inFolder('set.labels.jsonl'), 'utf8');
  const into = ['labels', 'import', 'sheet.csv', '--into'];
  expect(outrider(...into, 'run', '--into', 'set.json', '--dry-run').files).toHaveLength(2);
  expect(outrider(...into, 'copy').files).toHaveLength(1);
  expect(readFileSync(inFolder('set.labels.jsonl'), 'utf8')).toBe(before);

  const { change } = outrider(...into, 'run');
  outrider('labels', 'rename', 'set.json', '--from', 'model-a', '--to', 'Ann');
  expect(names()).toEqual(['Ann,Di,model-b', 'Ann,Di,model-b']);
  outrider('labels', 'undo', 'set.json', '--change', change);
  outrider('labels', 'withdraw', 'run', '--annotator', 'model-b');
  expect(names()).toEqual(['Ann', 'Ann']);
  expect(outrider('labels', 'history', 'run').changes).toMatchObject([
    { labels: 3 },
    { labels: 3 },
    { id: change, undone: true },
  ]);

  appendFileSync(inFolder('run/labels.jsonl'), '{"verdict":blocked}');
  expect(runOutrider(['summary', 'run'], folder).stderr).toContain('cut short or mistyped');
});
