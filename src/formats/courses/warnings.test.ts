import { expect, test } from 'vitest';
import { resolveConfig } from '../../core/registry/presets';
import { builtInCatalogue } from '../../core/runner/model/content';
import { courseWarnings } from '../../core/runner/model/course-warnings';
import { readCourse } from '../course-file';
import { boxes, bytes, glbOf, modelOf } from '../testing/models';
import { openModel } from '../testing/open-model';

const HEADER = 'x,y,z,width,height,depth';
const WALL = '1.6,1.5,60,24,3,0.5';
const read = (text, catalogue = builtInCatalogue()) => readCourse(bytes(text), 'a.csv', { catalogue });

async function warningsOf(text, settings = {}, prefabs = undefined) {
  const { course, catalogue } = await read(text, prefabs);
  return courseWarnings(course, resolveConfig('default', settings), catalogue);
}

test('pitch, roll and hazard are read', async () => {
  const { course } = await read(`${HEADER},Pitch,roll,hazard\n${WALL},10,-5,TRUE\n${WALL},,0,0`);
  const [turned, plain] = course.obstacles;
  expect([turned, course.warnings]).toEqual([{ ...plain, pitch: 10, roll: -5, hazard: true }, undefined]);
  await expect(read(`${HEADER},hazard\n${WALL},maybe`)).rejects.toThrow('row 2, column hazard: found "maybe"');
});

test.each(
  'eulerAngles.y localEulerAnglesY qy quat_w Rotation.X ry rot_z orientation yaw_deg scaleX scale sx localScale.y hazards'.split(
    ' ',
  ),
)('the column %s is refused by name', async (column) => {
  await expect(read(`${HEADER},${column}\n${WALL},0.7`)).rejects.toThrow(`found the column "${column}"`);
});

test('other columns, and rotations and scales that do nothing, are named in one warning', async () => {
  expect(await warningsOf(`${HEADER},prototype,triangles,qx,qw,Scale X,\n${WALL},a,12,0,1,1.0,`)).toEqual([
    'These columns were ignored: "prototype", "triangles", "qx", "qw" and "Scale X".',
  ]);
});

test.each([
  ['no rows', '', 'no rows'],
  ['a buried wall', '1.6,-48.5,60,24,3,0.5', "Nothing is within the player's reach"],
  ['a wall just under the ground', '1.6,-2,60,24,3,0.5', "Nothing is within the player's reach"],
  ['a wall off the track', '500,1.5,60,24,3,0.5', "Nothing is within the player's reach"],
  ['y and z swapped', '1.6,60,1.5,24,0.5,3', "Nothing is within the player's reach"],
  ['most walls off the track', `${WALL}\n500,1,9,1,1,1\n-500,1,9,1,1,1`, '2 of 3 obstacles are out'],
])('a course with %s gets a warning', async (_, rows, text) => {
  expect(await warningsOf(`${HEADER}\n${rows}`)).toEqual([expect.stringContaining(text)]);
});

test('high steps that can be climbed one by one get none', async () => {
  const steps = [1, 3, 5, 7, 9, 11].map((y) => `0,${y},${10 * y},4,1,4`);
  expect(await warningsOf([HEADER, ...steps].join('\n'))).toEqual([]);
});

test('a corridor that leaves the ground, and a model far out of scale, get one each', async () => {
  expect(await warningsOf(`${HEADER}\n${WALL}`, { 'scanner.width': 30 })).toEqual([
    expect.stringContaining('is wider than the ground'),
  ]);
  const { catalogue } = await openModel({
    'a.glb': await glbOf(
      modelOf(
        boxes([
          [0, 0, 0],
          [200, 200, 200],
        ]),
      ),
    ),
  });
  expect(await warningsOf(`shape,${HEADER}\nthing,0,100,200,,,\nthing,0,100,500,,,`, {}, catalogue)).toEqual([
    expect.stringMatching(/"thing" is 200 × 200 × 200 m.*"scale"/),
  ]);
});
