import type { Timeline } from '../../session/replay/timeline';

const LANE_OF_EVENT: Record<string, string> = {
  blockage: 'blockages',
  removal: 'removals',
  stall: 'stalls',
  fall: 'stalls',
  bake: 'bakes',
};

export const RUNNER_TIMELINE: Timeline = {
  positionColumn: 'playerZ',
  lanes: [
    { name: 'blockages', label: 'Blockages', tone: 'alert', definition: 'An agent filed a record.' },
    { name: 'removals', label: 'Removals', tone: 'aerial', definition: 'The aerial agent removed objects.' },
    {
      name: 'stalls',
      label: 'Stalls, falls',
      tone: 'player',
      definition: 'The player fell, had a fatal touch, or was moved past a place.',
    },
    { name: 'bakes', label: 'Bakes', tone: 'ground', definition: 'A navmesh bake took effect.' },
  ],
  laneOf: ({ type }) => LANE_OF_EVENT[type] ?? null,
};
