import { expect, test } from 'vitest';
import { POSE_COLUMNS } from '../../../core/runner/model/events';
import { blendPose } from './blend-pose';

const REST = Object.fromEntries(POSE_COLUMNS.map((column) => [column, 0]));

test('positions are blended, while keys and a body that was moved jump to the new tick', () => {
  const next = { ...REST, playerZ: 4, playerY: 1, keys: 9, groundX: 1, groundZ: 100 };
  expect(blendPose(REST, next, 0.25)).toEqual({ ...next, playerZ: 1, playerY: 0.25 });
});
