// A whole level as the 3D view needs it, and where to look in it.
import type { Span } from '../../core/analysis/chart-basics';
import { courseTrack } from '../../core/runner/model/course';
import type { Vec3 } from '../../core/runner/model/geometry';
import { buildShapeLibrary } from '../../core/runner/model/shapes';
import { samplesOf, standingPlaces } from '../../core/runner/model/standing';
import type { Stretch } from '../../core/runner/model/stretches';
import { arenaFor } from '../../core/runner/oracle/arena';
import { courseQuestion, questionAbout } from '../../core/runner/oracle/question';
import type { Scope } from '../../core/runner/oracle/verdict';
import type { LevelResult, LevelScene } from '../../core/runner/report/checked-level';
import type { GameFrame } from '../scene/runner/frame';
import { type StageScene, stillFrame } from '../stretch/stretch-scene';

/** Metres: how far to look for a place to stand, and in what steps. */
const SEARCH = { length: 6, step: 0.5, lines: 7 };

export function levelFrame({ course, catalogue, config }: LevelResult, { whole }: LevelScene): GameFrame {
  const tile = { index: 0, zStart: whole[0], zEnd: whole[1], theme: catalogue.themes[0].name, ground: course.ground };
  const objects = course.obstacles.map((one, i) => ({ ...one, id: String(i) }));
  return stillFrame(catalogue, config, tile, objects);
}

/** An attempt is at `stretch`, or else at the whole level. */
export function levelStage(result: LevelResult, frame: GameFrame, scope: Scope, stretch: Stretch | null): StageScene {
  const { course, catalogue, config, check } = result;
  function arena(): ReturnType<StageScene['arena']> {
    const shapes = buildShapeLibrary(catalogue);
    const all = check.stretches.map((finding) => finding.stretch);
    const question = stretch
      ? questionAbout(stretch, config, shapes, (later) => all[all.indexOf(later) - 1])
      : courseQuestion(all, courseTrack(course), config, shapes);
    return arenaFor(question, scope);
  }
  return { frame, scope, arena };
}

/** The lowest place to stand at `z` or just before it, near the middle. Null over a gap. */
export function standingPlaceAt(scene: LevelScene, scope: Scope, z: number): Vec3 | null {
  const across: Span = scope === 'corridor' ? scene.corridorX : scene.trackX;
  const middle = (across[0] + across[1]) / 2;
  const xs = samplesOf(across, (1.001 * (across[1] - across[0])) / SEARCH.lines);
  const zs = samplesOf([z - SEARCH.length, z], SEARCH.step);
  const places = standingPlaces(scene.ground, scene.solids, scene.player, { xs, zs }).flat();
  // A metre of height counts for more than a metre of distance, so the top of a wall comes after its foot.
  const cost = ([x, y, at]: Vec3): number => z - at + 0.2 * Math.abs(x - middle) + 2 * y;
  return places.toSorted((a, b) => cost(a) - cost(b))[0] ?? null;
}
