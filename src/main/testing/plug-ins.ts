// Opens and calls plug-ins in real processes, which are those of the last build.
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { resolveConfig } from '../../core/registry/presets';
import { seenStretch, seenTile } from '../../core/runner/evaluation/truth/sections';
import { builtInCatalogue } from '../../core/runner/model/content';
import { questionsOf } from '../../core/runner/testing/generate';
import { courseOf, TRACK } from '../../core/testing/record';
import { openPlugIn } from '../plug-ins/registry';
import { runGenerator, runScorer } from '../plug-ins/runs';
import { scratchFolder } from './scratch';

export const catalogue = builtInCatalogue();

/** A 3 m pillar in the corridor, whose near face is at z = 49. */
const pillar = { name: 'pillar', shape: 'box', position: [0, 1.5, 50], size: [2, 3, 2], yaw: 0 };
const ground = [{ x: TRACK, z: [0, 96] }];

export const stretch = seenStretch(
  (await questionsOf({ course: courseOf({ ground, obstacles: [pillar] }) }))[0],
  'corridor',
);
export const tile = seenTile(
  { index: 0, theme: 'canyon', zStart: 0, zEnd: 96, ground, objects: [pillar] },
  [],
  { x: TRACK, z: [0, 96] },
  resolveConfig('default'),
);

/** Returns the path of the first. */
export function writeFiles(files, folder = path.join(scratchFolder(), 'my plüg-ins')) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text);
  }
  return path.join(folder, Object.keys(files)[0]);
}

/** Returns a function that calls it with the given parameters. A generator also takes a tile's index. */
export async function startPlugIn(kind, file, { seed = 1, timeoutSeconds = 60 } = {}) {
  const info = await openPlugIn(kind, file, 60);
  const run = await (kind === 'generator' ? runGenerator(info, seed) : runScorer(kind, info, { seed, timeoutSeconds }));
  onTestFinished(run.end);
  return (params = {}, index = 1) =>
    kind === 'generator'
      ? run.call({
          tile: { index, zStart: 96 * index, zEnd: 96 * (index + 1), x: TRACK },
          seed,
          params,
          timeoutSeconds,
        })
      : run.ask(kind === 'detector' ? stretch : tile, catalogue, params);
}
