// `reach`: can a body of the player's size, with its jump, get through? docs/reach.md explains the method.
// It sees only what a user's detector sees, and shares no code with the oracle.
import type { Stretch, World } from '../../../../../types/content';
import { createGrid } from './grid';
import { type Jump, jumpOf } from './jump';
import { findsWay } from './search';
import { type Solid, solidsOf } from './solids';

/** Whether a leap from before the stretch could arrive higher than a jump from its own start. */
function mayLeapIn(solids: Solid[], jump: Jump, { starts: [own] }: Stretch): boolean {
  // A start among the content may lack floors that an earlier one leads to.
  if (own.maxY !== 0) return true;
  return solids.some(({ min, max }) => {
    const tick = jump.tickAfter(0, Math.max(0, own.z[1] - max[2]));
    return min[2] < own.z[0] && max[1] + jump.heightAt(Math.max(tick, jump.apexTick)) > jump.apex;
  });
}

function detect(stretch: Stretch, world: World): boolean {
  const { centerX, goal, player } = stretch;
  if (centerX[0] > centerX[1]) return true;
  const solids = solidsOf(stretch).concat(solidsOf(stretch.nearby));
  const top = solids.reduce((y, { max }) => Math.max(y, max[1]), 0);
  const jump = jumpOf(player, top + player.groundRay - player.fallY);
  const starts = mayLeapIn(solids, jump, stretch) ? stretch.starts : stretch.starts.slice(0, 1);
  const marked = starts.flatMap(({ position }) => position?.[0] ?? []).filter((x) => x > centerX[0] && x < centerX[1]);
  const given = { xs: [...centerX, ...marked], zs: [...goal.z, ...starts.flatMap(({ z }) => z)] };
  return !findsWay(createGrid(solids, given, player, world), jump, starts, stretch);
}

export const reachDetector = {
  name: 'reach',
  help: "Flags a stretch if a quick search finds no way through it for the player's size and jump.",
  detect,
};
