import { describe, expect, it } from 'vitest';
import kerb from '../../../../../fixtures/levels/kerb.mjs';
import { courseOf, headerOf, recordSession, services, TRACK } from '../../../testing/record';
import { groundTruthOf } from '../../report/results';
import { reduce } from '../../report/testing/logs';
import { generateTiles } from '../../testing/generate';

/** Results that have taken the generator's first tiles and nothing else. */
async function withTiles(generator, count, simulationVersion = 2) {
  const events = (await generateTiles({ generator }, count)).map(({ config, theme, ...tile }) => ({
    ...tile,
    type: 'tile',
    tick: 0,
    theme: theme.name,
    leadIn: tile.index === 0,
    spawner: null,
  }));
  return reduce({ header: { ...headerOf(), simulationVersion }, events });
}

async function judge({ analysis }) {
  const lines = [];
  for (const request of analysis.pending()) lines.push(await services.offload(analysis.job, request));
  for (const line of lines) analysis.file.take(line);
  return lines;
}

const stretchesOf = (results) => groundTruthOf(results).stretches();
const spansOf = (results) => stretchesOf(results).map(({ stretch }) => [stretch.id, stretch.zEnd]);

describe('a kerb that never breaks, with a wall on every tile', { timeout: 60_000 }, () => {
  it.each([1, 2])('has every wall in an impassable stretch once a log of version %d is over', async (version) => {
    const results = await withTiles(kerb, 5, version);
    results.setRecording(true);
    expect(results.dashboard().caveats).toEqual([
      expect.stringMatching(/^Not judged yet: .*the content from \d+ m on/),
    ]);

    results.setRecording(false);
    await judge(results);
    const found = stretchesOf(results);
    const walled = found.filter(({ stretch }) =>
      [144, 240, 336, 432].some((z) => stretch.zStart < z && z < stretch.zEnd),
    );
    expect(walled.map(({ rulings }) => rulings.track.verdict)).toEqual(new Array(4).fill('impassable'));
    expect([96, ...found.map(({ stretch }) => stretch.zEnd)]).toEqual([
      ...found.map(({ stretch }) => stretch.zStart),
      480,
    ]);
    expect(results.summary().oracle).toMatchObject({ unjudgedFrom: null, track: { impassable: 4, pending: 0 } });
    expect(results.dashboard().caveats).toEqual([]);
  });

  it('never uses the verdict on a log’s last stretch for a log that ends elsewhere', async () => {
    const [short, same, long] = await Promise.all([3, 3, 4].map((tiles) => withTiles(kerb, tiles)));
    for (const results of [short, same, long]) results.setRecording(false);
    const lines = await judge(short);
    for (const line of lines) for (const results of [same, long]) results.analysis.file.take(line);
    const atTheEnd = lines.filter(({ generatedTo }) => generatedTo === 288).map(({ stretch }) => stretch);
    expect(atTheEnd.length).toBeGreaterThan(0);
    expect(same.analysis.pending()).toEqual([]);
    expect(long.analysis.pending().map(({ question }) => question.stretch.id)).toEqual(
      expect.arrayContaining(atTheEnd),
    );
  });
});

it('gives a released log the stretches that the release gave it, however long', async () => {
  const generator = {
    generate: (tile, random) => kerb.generate(tile, random, { kerb: [1, 2, 3].includes(tile.index % 5) }),
  };
  // From stretches.csv of version 0.1.0.
  const released = [
    ['s96', 384],
    ['s431', 432.5],
    ['s527', 528.5],
    ['s576', 864],
  ];
  const [old, current] = await Promise.all([1, 2].map((version) => withTiles(generator, 10, version)));
  old.setRecording(false);
  expect(spansOf(old)).toEqual([...released, ['s911', 912.5]]);
  expect(spansOf(current)[0][1]).toBeLessThan(200);
});

it('gives records and a removal of an object across a cut to each stretch that holds it', async () => {
  // A rail beside the corridor, which the box sweep grazes all the way.
  const rail = { name: 'rail', position: [1.2, 1.5, 150], size: [0.4, 3, 260] };
  const course = courseOf({ ground: [{ x: TRACK, z: [0, 300] }], obstacles: [rail] });
  const kept = reduce(await recordSession({ course, set: { 'aerial.removal': 'none' } }));
  const truth = groundTruthOf(kept);
  expect(truth.stretches().length).toBeGreaterThan(2);
  for (const { culprits } of truth.stretches()) expect(culprits).toEqual(['t0-0']);
  const records = kept.records({ limit: 1000 }).rows;
  expect(records.length).toBeGreaterThan(20);
  for (const record of records) {
    const { zStart, zEnd } = truth.stretchOf(record).stretch;
    expect([record.segmentStart + 10 >= zStart, record.segmentStart <= zEnd]).toEqual([true, true]);
  }

  const cleared = reduce(await recordSession({ course }));
  await judge(cleared);
  for (const { removed } of stretchesOf(cleared)) expect(removed).toMatchObject([{ object: 't0-0', inTime: true }]);
  expect(cleared.summary().scoreboard.removal).toMatchObject([{ objectsRemoved: 1, removedNeedlessly: 1 }]);
});
