import { expect, test } from 'vitest';
import { said } from '../../../core/runner/evaluation/labels/testing/made-up';
import { afterDecision, afterUndo, latestDecision, resume, secondsLeft, skip, step } from './queue-cursor';

const decide = (cursor, seconds = 2) => afterDecision(cursor, said('Ann', `s${cursor.at}`, 'blocked', { seconds }));
const start = (count) => resume(Array.from({ length: count }, () => ({ history: [] })));

test('a skipped stretch comes round again at the end, after a restart too', () => {
  const cursor = decide(skip(start(3)));
  expect([cursor.at, resume(cursor.cards).at, decide(cursor).at, decide(decide(cursor)).at]).toEqual([2, 2, 0, 3]);
});

test('undo goes back to the latest decision, and uncovers the one that it revised', () => {
  const revised = decide(step(step(decide(decide(start(3))), -1), -1));
  expect(revised.at).toBe(2);
  const undone = afterUndo(
    revised,
    latestDecision(revised, () => true),
  );
  expect([undone.at, undone.cards.map(({ history }) => history.length)]).toEqual([0, [1, 1, 0]]);
});

test('the time left is not thrown by one long break', () => {
  const two = decide(decide(start(10), 4), 900);
  expect([secondsLeft(two), secondsLeft(decide(two, 3))]).toEqual([null, 7 * 4]);
});
