// Settings that are each in range, yet cannot work together or work badly.

import { formatNumber } from '../../analysis/format';
import { InputError, quote, suggestion } from '../../input-error';
import { checkTables } from '../../scenery/read-tables';
import { FAULT_KINDS } from '../generators/faults';
import { checkCatalogueLimits } from '../model/catalogue-limits';
import type { RunnerContent } from '../model/content';
import { checkCourseLimits } from '../model/course';
import { corridorWarnings, courseWarnings } from '../model/course-warnings';
import { checkPlugIns } from '../model/plug-in-settings';
import { scanGrid } from '../model/scan-grid';
import type { RunnerConfig } from '../model/settings';
import { tileInterval } from '../model/settings';

/** Rays in one segment's scan. The paper casts at most 924. */
const SLOW_SCAN_RAYS = 1_000_000;

function refuseUnknownNames(key: string, names: readonly string[], known: readonly string[]): void {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new InputError(
    `Setting ${key}: found ${quote(unknown)}, expected some of ${known.join(', ')}.${suggestion(unknown, known)}`,
  );
}

function refuseContradictions({ player, terrain, faults }: RunnerConfig, { catalogue }: RunnerContent): void {
  if (player.height < 2 * player.radius) {
    throw new InputError(
      `Setting player.height: found ${player.height}, expected at least twice player.radius (${2 * player.radius}).`,
    );
  }
  if (terrain.minInterval > terrain.maxInterval) {
    throw new InputError(
      `Setting terrain.minInterval: found ${terrain.minInterval}, expected at most terrain.maxInterval (${terrain.maxInterval}).`,
    );
  }
  if (terrain.xRange[1] - terrain.xRange[0] < 2 * player.radius) {
    throw new InputError(
      `Setting terrain.xRange: found ${quote(terrain.xRange)}, expected a track at least as wide as the player (${2 * player.radius} m).`,
    );
  }
  refuseUnknownNames(
    'terrain.themes',
    terrain.themes,
    catalogue.themes.map((theme) => theme.name),
  );
  refuseUnknownNames('faults.kinds', faults.kinds, FAULT_KINDS);
}

export function reviewSettings(config: RunnerConfig, content: RunnerContent): string[] {
  refuseContradictions(config, content);
  checkPlugIns(config, content);
  checkCatalogueLimits(content.catalogue);
  if (content.source.kind === 'course') checkCourseLimits(content.source.course, 'The course');
  if (config.scenery.enabled) checkTables(content.scenery);
  const { player, terrain, navigation, scanner, aerial, ground } = config;
  const warnings =
    content.source.kind === 'course'
      ? courseWarnings(content.source.course, config, content.catalogue)
      : corridorWarnings(terrain.xRange, scanner);
  const lookAheads = [
    ['aerial.offset', aerial.enabled, aerial.offset],
    ['ground.lookAhead', ground.enabled, ground.lookAhead],
  ] as const;
  for (const [key, enabled, metres] of lookAheads) {
    if (enabled && metres > navigation.ahead) {
      warnings.push(`${key} (${metres} m) lies outside the baked window, navigation.ahead (${navigation.ahead} m).`);
    }
    if (enabled && metres > terrain.maxAhead) {
      warnings.push(`${key} (${metres} m) lies beyond the generated track, terrain.maxAhead (${terrain.maxAhead} m).`);
    }
  }
  if (aerial.enabled && ground.enabled && aerial.removal !== 'none' && aerial.offset >= ground.lookAhead) {
    warnings.push(
      `aerial.offset (${aerial.offset} m) is not less than ground.lookAhead (${ground.lookAhead} m), so the ground agent may see the track only after removals.`,
    );
  }
  const isGroundless = content.source.kind === 'course' && content.source.course.ground.length === 0;
  if (isGroundless && aerial.enabled && aerial.removal !== 'none') {
    warnings.push(
      'The course has no ground, and the aerial agent flags raised floors like any obstacle, so it may remove them. Set aerial.removal to none.',
    );
  }
  const grid = scanGrid(scanner);
  if (grid.clearRaysNeeded > grid.rayXs.length) {
    warnings.push(
      `scanner.clearance (${scanner.clearance} m) exceeds scanner.width (${scanner.width} m), so every segment is blocked.`,
    );
  }
  const rays = grid.rowOffsets.length * grid.rayXs.length;
  if (rays > SLOW_SCAN_RAYS && (aerial.enabled || ground.enabled)) {
    warnings.push(
      `scanner.xStep, rowGap, width and segmentLength give up to ${formatNumber(rays)} rays a segment, so scans may be very slow.`,
    );
  }
  if (terrain.tileLength / tileInterval(terrain, player.runSpeed) < player.runSpeed) {
    warnings.push(`At ${player.runSpeed} m/s the player outruns the terrain, and will fall off its end.`);
  }
  return warnings;
}
