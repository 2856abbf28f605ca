// Each agent's two tests of a segment. simulation/agents/scanner.ts runs them.
import type { Agent, BlockageEvent } from '../model/events';
import type { Interval } from '../model/geometry';
import type { AgentDetector } from './detector';

const DEFINITIONS = {
  rays: 'Flags a segment in which a row of downward rays has no clear run as wide as the clearance.',
  overlap: 'Flags a segment in which a box over the corridor touches an obstacle.',
};

export function scanDetector(agent: Agent, method: keyof typeof DEFINITIONS): AgentDetector {
  const name = `${agent}-${method}` as const;
  return {
    name,
    agent,
    definition: DEFINITIONS[method],
    // A removal affects only later scans of the segments that the object reached into.
    visibility({ segments, records, removals }, scanned) {
      const affected = removals
        .map(({ removal, segments: [first, last] }): Interval => [Math.max(first, removal.scanned[agent] + 1), last])
        .filter(([first, last]) => first <= last);
      const isUnaffected = ({ segment, detectors }: BlockageEvent): boolean =>
        detectors.includes(name) && !affected.some(([first, last]) => segment >= first && segment <= last);
      if (records.some(isUnaffected)) return 'whole';
      if (scanned[agent] < segments[1]) return 'unseen';
      return affected.length > 0 ? 'after-removal' : 'whole';
    },
  };
}
