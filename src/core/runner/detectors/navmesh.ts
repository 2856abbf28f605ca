// The ground agent's path search. simulation/agents/ground-agent.ts runs it.
import type { AgentDetector } from './detector';

export const navmeshDetector: AgentDetector = {
  name: 'ground-navmesh',
  agent: 'ground',
  definition: 'Flags a place beyond which the navmesh has no path for the ground agent.',
  // A path depends on every object, so any earlier removal affects it.
  visibility({ beyond, records, removals }, scanned) {
    const first = removals.at(0)?.removal;
    const record = records.find(({ pathEnd }) => pathEnd);
    if (record) return first && first.lastRecord < record.id ? 'after-removal' : 'whole';
    if (scanned.ground < beyond) return 'unseen';
    return first && first.scanned.ground < beyond ? 'after-removal' : 'whole';
  },
};
