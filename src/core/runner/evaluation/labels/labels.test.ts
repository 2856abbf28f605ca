import { describe, expect, it } from 'vitest';
import { currentDecisions } from './decisions';
import { labelFindings } from './findings';
import { countStrata } from './item';
import { createDraw, parseLabelSet } from './label-set';
import { buildQueue, sessionSample } from './queue';
import { itemAt, poolWith, said, undoOf } from './testing/made-up';

const idsOf = (items) => items.map(({ stretch }) => stretch.id);
const deal = (pool, lines, request) =>
  buildQueue(pool, sessionSample(pool), lines, { annotator: 'Ann', scope: 'corridor', queue: 'blind', ...request });

describe('the current label', () => {
  it('is the latest of each person and scope, whatever the order of the lines, until it is undone', () => {
    const [first, second] = [said('Ann', 's100', 'blocked'), said(' ann', 's100', 'passable')];
    const others = [said('Ann', 's100', 'unsure', { scope: 'track' }), said('Ben', 's100', 'blocked')];
    expect(currentDecisions([...others, second, first]).labels).toEqual([second, ...others]);
    expect(currentDecisions([undoOf(second), first, second]).labels).toEqual([first]);
  });

  it('keeps a blind label for agreement after a second look with the flags shown', () => {
    const [blind, open] = [said('Ann', 's100', 'blocked'), said('Ann', 's100', 'passable', { blind: false })];
    expect(currentDecisions([blind, open])).toEqual({ labels: [open], independent: [blind], adjudications: [] });
  });
});

describe('a queue', () => {
  const pool = poolWith(10, 120);

  it('holds every flagged stretch and a quarter of the rest, the same for all, each in an order of their own', () => {
    expect(countStrata(sessionSample(pool))).toEqual({ flagged: 10, unflagged: 30 });
    const [ann, again, ben] = ['Ann', 'ANN', 'Ben'].map((annotator) => idsOf(deal(pool, [], { annotator })));
    expect(again).toEqual(ann);
    expect(ben).not.toEqual(ann);
    expect(ben.toSorted()).toEqual(ann.toSorted());
  });

  it('leaves out what no agent had reached, unless they reached nothing', () => {
    const beyond = itemAt(900, { seen: 'unseen' });
    const of = (items) => idsOf(sessionSample({ items, population: countStrata(items), seed: 1 }));
    expect([of([itemAt(100), beyond]), of([beyond])]).toEqual([['s100'], ['s900']]);
  });

  it('is the same, when blind, whatever the flags, the oracle and other people say', () => {
    const flipped = poolWith(0, 8);
    for (const item of flipped.items) item.oracle.corridor = 'impassable';
    expect(deal(flipped, [said('Ben', 's100', 'blocked')], {})).toEqual(deal(poolWith(5, 3), [], {}));
  });
});

describe('the summary of labels', () => {
  // Four flagged stretches, all labelled, and 4 of 40 unflagged. The oracle finds s100 impassable.
  const pool = poolWith(4, 40);
  pool.items[0].oracle.corridor = 'impassable';
  const names = { b: 'blocked', p: 'passable', u: 'unsure' };
  const by = (annotator, verdicts) => [...verdicts].map((key, i) => said(annotator, `s${i + 1}00`, names[key]));
  const lines = [...by('Ann', 'bppbbppp'), ...by('Ben', 'bpupbppp')];

  it('weights a sampled stretch by its sampling fraction, and counts a tie separately', () => {
    const { corridor, track } = labelFindings(pool, lines);
    expect(track).toBeNull();
    expect(corridor).toMatchObject({
      labelled: { flagged: 4, unflagged: 4, total: 8 },
      falsePositives: { count: 2, total: 3 },
      falsePositiveRecords: 4,
      misses: { count: 1, total: 4 },
      adjudication: { ties: 1, againstOracle: 1, adjudicated: 0, waiting: 2 },
      oracle: { percentAgreement: { count: 6, total: 7 } },
    });
    const score = corridor.scoreboard['aerial-rays'];
    expect(score).toMatchObject({ truePositives: 1, falsePositives: 2, undecided: 1, falseAlarmsPerKm: 1 });
    expect(score.recall.value).toBeCloseTo(1 / (1 + 10));
    expect(score.falsePositiveRate.value).toBeCloseTo(2 / (2 + 30));
    // Of 7 items 6 agree, with margins 3:4 and 2:5.
    expect(corridor.agreement).toMatchObject({ items: 8, pairedItems: 7, unsureShare: 1 / 16, cohenKappa: 16 / 23 });
    expect(corridor.agreement.confusion.passable).toEqual({ blocked: 0, passable: 4, unsure: 1 });
  });

  it('lets an adjudication settle a stretch without touching agreement', () => {
    const settled = [...lines, said('Cy', 's400', 'passable', { kind: 'adjudication', blind: false })];
    const [before, after] = [lines, settled].map((each) => labelFindings(pool, each).corridor);
    expect(after).toMatchObject({ falsePositives: { count: 3, total: 4 }, adjudication: { waiting: 1 } });
    expect([after.agreement, after.oracle]).toEqual([before.agreement, before.oracle]);
    const queue = deal(pool, settled, { queue: 'adjudication' });
    expect(queue.map(({ stretch, evidence, history }) => [stretch.id, evidence.dispute, history.length])).toEqual([
      ['s400', 'tie', 1],
      ['s500', 'oracle', 0],
    ]);
  });

  it('gives no recall until an unflagged stretch has a verdict', () => {
    const { any } = labelFindings(pool, by('Ann', 'bpppu')).corridor.scoreboard;
    expect([any.precision.value, any.recall.value, any.falsePositiveRate.value]).toEqual([0.25, null, null]);
  });
});

describe('a label set', () => {
  function draw(pools, request = {}) {
    const drawing = createDraw({ flagged: 6, unflagged: 100, scope: 'corridor', seed: 1, ...request });
    for (const pool of pools) drawing.add(pool);
    return drawing.finish();
  }
  const pools = [poolWith(5, 3), poolWith(5, 3, 'twin'), poolWith(5, 2, 'other', 20)];

  it('has the sizes asked for, no stretch twice, and reads back from a file', () => {
    const { set, duplicates } = draw(pools);
    expect([duplicates, set.population, countStrata(set.items)]).toEqual([
      8,
      { flagged: 10, unflagged: 5 },
      { flagged: 6, unflagged: 5 },
    ]);
    expect([set.sessions.map(({ id }) => id), set.catalogues.length, set.scannedKm.aerial]).toEqual([
      ['one', 'other'],
      1,
      4,
    ]);
    expect(parseLabelSet(JSON.parse(JSON.stringify(set)), 'a.json')).toEqual(set);
    expect(draw(pools).set).toEqual(set);
    expect(idsOf(draw(pools, { seed: 2 }).set.items)).not.toEqual(idsOf(set.items));
  });

  it('is refused if empty, newer, or inconsistent', () => {
    const { set } = draw(pools);
    expect(() => draw(pools, { flagged: 0, unflagged: 0 })).toThrow('the set would be empty');
    expect(() => parseLabelSet({ ...set, version: 2 }, 'a.json')).toThrow('a.json is outrider-label-set version 2');
    expect(() => parseLabelSet({ ...set, catalogues: [] }, 'a.json')).toThrow('a.json at items[0]: found session');
    expect(() => parseLabelSet({ ...set, items: [...set.items, set.items[0]] }, 'a.json')).toThrow('each stretch once');
  });
});

it('a tie adjudicated as unsure is still waiting, and returns to the queue', () => {
  const pool = poolWith(1, 0);
  const tie = [said('Ann', 's100', 'blocked'), said('Ben', 's100', 'passable')];
  const states = ['unsure', 'blocked'].map((verdict) => {
    const lines = [...tie, said('Cy', 's100', verdict, { kind: 'adjudication', blind: false })];
    const [card] = buildQueue(pool, [], lines, { annotator: 'Cy', scope: 'corridor', queue: 'adjudication' });
    const { adjudicated, waiting } = labelFindings(pool, lines).corridor.adjudication;
    return [adjudicated, waiting, card.history.length];
  });
  expect(states).toEqual([
    [0, 1, 0],
    [1, 0, 1],
  ]);
});
