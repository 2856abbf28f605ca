import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../core/input-error';
import { toLine } from '../../core/session/log';
import { courseOf, recordSession } from '../../core/testing/record';
import { reduceAndAnalyse } from '../analysis';
import { openReplay } from '../replay/open-replay';
import { scratchFolder } from '../testing/scratch';
import { verifyStoredSession } from '../verify';
import { reduceLog } from './log-reader';

const released = (name) => path.join(import.meta.dirname, '../../../fixtures/v1/sessions', name);
const linesOf = (file) => readFileSync(file, 'utf8').trimEnd().split('\n');
const typeOf = (line) => JSON.parse(line).type;

function write(file, lines) {
  writeFileSync(file, `${lines.join('\n')}\n`);
  return file;
}

const withScenery = await recordSession({ duration: 32, set: { 'scenery.enabled': true } });
const LOGS = {
  ...Object.fromEntries(
    ['spawner', 'course', 'generator', 'played', 'train'].map((name) => [
      name,
      linesOf(path.join(released(name), 'session.jsonl')),
    ]),
  ),
  scenery: [withScenery.header, ...withScenery.events].map((entry) => toLine(entry).trimEnd()),
};

/** The error must name a place within a few seconds of play of the line at `index`. */
async function expectDamage(folder, lines, index) {
  const error = await reduceLog(write(path.join(folder, 'session.jsonl'), lines)).then(
    () => `nothing found at line ${index + 1}: ${lines[index].slice(0, 80)}`,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain('is damaged');
  const named = Number(/lines? (\d+)/.exec(error.message)[1]) - 1;
  const between = lines.slice(Math.min(named, index), Math.max(named, index));
  expect(between.filter((line) => typeOf(line) === 'chunk').length).toBeLessThanOrEqual(2);
}

/** Each number that the digest covers, as its holder and key. */
function hashedNumbers(value) {
  return Object.entries(value).flatMap(([key, item]) => {
    if (['cost', 'timing'].includes(key) || item === null) return [];
    return typeof item === 'object' ? hashedNumbers(item) : typeof item === 'number' ? [[value, key]] : [];
  });
}

describe.each(Object.keys(LOGS))('the %s log', (name) => {
  const lines = LOGS[name];
  const types = lines.map(typeOf);
  // A train's digest is of its scenery alone.
  const isHashed = (type) =>
    name === 'train' ? type.startsWith('scenery') : !['frames', 'keyframe', 'end'].includes(type);
  const isCounted = (type) => isHashed(type) || ['chunk', 'keyframe'].includes(type);

  /** Picks a type first, so that rare events are tried as often as scans. */
  const lineWhere = (isWanted) =>
    fc
      .constantFrom(...new Set(types.slice(1).filter(isWanted)))
      .chain((type) => fc.constantFrom(...types.flatMap((other, i) => (other === type ? i : []))));

  test('is damaged once a line is removed, doubled, moved or altered', async () => {
    const folder = scratchFolder();
    const edits = fc.oneof(
      lineWhere(isCounted).map((i) => [lines.toSpliced(i, 1), i]),
      lineWhere((type) => isCounted(type) || type === 'end').map((i) => [lines.toSpliced(i, 0, lines[i]), i]),
      fc.tuple(lineWhere(isHashed), fc.nat()).map(([i, pick]) => {
        const event = JSON.parse(lines[i]);
        const numbers = hashedNumbers(event);
        const [holder, key] = numbers[pick % numbers.length];
        holder[key] += 1;
        return [lines.with(i, JSON.stringify(event)), i];
      }),
      fc
        .tuple(lineWhere(isHashed), lineWhere(isHashed))
        // The order between the two digests' events within one tick means nothing.
        .filter(([i, j]) => i !== j && types[i].startsWith('scenery') === types[j].startsWith('scenery'))
        .map(([i, j]) => [lines.with(i, lines[j]).with(j, lines[i]), Math.min(i, j)]),
    );
    await fc.assert(
      fc.asyncProperty(edits, ([edited, index]) => expectDamage(folder, edited, index)),
      { seed: 1, numRuns: 30, endOnFailure: true },
    );
  });

  test('opens as interrupted when cut after any line, and whole when written again in another JSON style', async () => {
    const log = path.join(scratchFolder(), 'session.jsonl');
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: lines.length - 1 }), async (count) => {
        expect((await reduceLog(write(log, lines.slice(0, count)))).results.progress.status).toBe('interrupted');
      }),
      { seed: 1, numRuns: 10 },
    );
    const restyled = lines.map((line) => {
      const reversed = Object.fromEntries(Object.entries(JSON.parse(line)).reverse());
      return `${JSON.stringify(reversed, null, 1).replaceAll('\n', '')}\r`;
    });
    expect((await reduceLog(write(log, restyled))).results.progress.status).toBe('complete');
  });
});

test('a line of measured frames that is removed or doubled is damage', async () => {
  const [folder, lines] = [scratchFolder(), LOGS.played];
  const measured = lines.flatMap((line, i) => {
    const { type, state, atTick } = JSON.parse(line);
    return type === 'frames' && state.includes('measured') && atTick.at(-1) - atTick[0] > 15 ? i : [];
  });
  expect(measured.length).toBeGreaterThan(2);
  for (const i of measured) {
    await expectDamage(folder, lines.toSpliced(i, 1), i);
    await expectDamage(folder, lines.toSpliced(i, 0, lines[i]), i);
  }
});

test('an altered end is damage, and a damaged log has no replay', async () => {
  const [folder, lines] = [scratchFolder(), LOGS.spawner];
  const end = JSON.stringify({ ...JSON.parse(lines.at(-1)), distance: 9999 });
  await expectDamage(folder, lines.with(-1, end), lines.length - 1);
  const log = write(path.join(folder, 'session.jsonl'), lines.toSpliced(2, 1));
  await expect(openReplay(log, { mayCache: false })).rejects.toThrow('is damaged in lines 2 to');
});

describe('verify', () => {
  function copyOf(name) {
    const folder = scratchFolder();
    cpSync(released(name), folder, { recursive: true });
    return ['session.jsonl', 'analysis.jsonl'].map((file) => path.join(folder, file));
  }

  /** A session of this version, with its verdicts. */
  async function judged() {
    const obstacles = [40, 80].map((z) => ({ position: [1.6, 0.5, z], size: [24, 1, 1] }));
    const set = { 'player.driver': 'straight', 'aerial.removal': 'none' };
    const { header, events } = await recordSession({ course: courseOf({ obstacles }), set, duration: 3 });
    const log = write(
      path.join(scratchFolder(), 'session.jsonl'),
      [header, ...events].map((entry) => toLine(entry).trimEnd()),
    );
    await reduceAndAnalyse(log);
    return [log, path.join(path.dirname(log), 'analysis.jsonl')];
  }

  test('judges every stored verdict again', async () => {
    const [log] = await judged();
    expect(await verifyStoredSession(log)).toMatchObject({ outcome: 'match', verdicts: { checked: 2, pending: 0 } });
  });

  test('counts the verdicts of an older oracle as pending, since no figure uses them', async () => {
    const [log] = copyOf('played');
    const { outcome, verdicts } = await verifyStoredSession(log);
    expect([outcome, verdicts.checked]).toEqual(['match', 0]);
    expect(verdicts.pending).toBeGreaterThan(0);
  });

  test('calls a damaged log of an earlier simulation version damaged', async () => {
    const [log] = copyOf('course');
    const index = LOGS.course.findIndex((line) => typeOf(line) === 'contact');
    await expect(verifyStoredSession(write(log, LOGS.course.toSpliced(index, 1)))).rejects.toThrow(
      'is damaged in lines',
    );
  });

  test('names an altered verdict, witness or stretch, and counts a missing one as pending', async () => {
    const [log, analysis] = await judged();
    const lines = linesOf(analysis);
    const index = lines.findIndex((line) => JSON.parse(line).corridor.witness);
    const { stretch } = JSON.parse(lines[index]);
    const verifyAfter = (edit) => {
      const line = JSON.parse(lines[index]);
      edit(line);
      write(analysis, [JSON.stringify(line)]);
      return verifyStoredSession(log);
    };
    expect(await verifyAfter((line) => Object.assign(line.corridor, { verdict: 'impassable' }))).toEqual({
      outcome: 'verdict-mismatch',
      stretch,
      message: 'corridor.verdict is "impassable" in analysis.jsonl and "passable" in the oracle’s own answer',
    });
    expect((await verifyAfter((line) => line.track.witness.path[4]++)).message).toContain('track.witness.path.4');
    expect((await verifyAfter((line) => Object.assign(line, { stretch: 's9' }))).message).toContain('no such stretch');
    expect((await verifyAfter(() => {})).verdicts).toEqual({ checked: 1, pending: lines.length - 1 });
  });

  test('names the tick of a removed line, and calls the log damaged', async () => {
    const [log] = await judged();
    const lines = linesOf(log);
    const index = lines.findIndex((line) => typeOf(line) === 'contact');
    expect(await verifyStoredSession(write(log, lines.toSpliced(index, 1)))).toMatchObject({
      outcome: 'mismatch',
      tick: JSON.parse(lines[index]).tick,
      damage: expect.stringContaining('is damaged in lines'),
    });
  });
});
