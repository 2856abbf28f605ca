// What each of the runner's measures means: the window's hover text and the report's definitions.
import type { Definition } from '../../analysis/figure';

function define(label: string, unit: string, decimals: number, text: string): Definition {
  return { label, unit, decimals, text };
}

export const RUNNER_DEFINITIONS = {
  blockRate: define(
    'Block rate',
    '%',
    1,
    'Segments found blocked ÷ segments scanned. A segment is blocked if a row of rays fails or the overlap box touches an obstacle. Navmesh records count for their own detector only.',
  ),
  removalRate: define(
    'Removal rate',
    '%',
    1,
    'Objects removed ÷ objects placed, on the tiles that the aerial agent has scanned to their end.',
  ),
  spawnYield: define(
    'Spawn yield',
    '%',
    1,
    'Objects that the spawner placed ÷ objects requested. Each band of each tile requests cells × density ÷ 100, rounded up.',
  ),
  objectsPerTile: define(
    'Objects per tile',
    '',
    2,
    "Objects placed ÷ tiles generated. It is shown beside its expectation, which follows from the spawner's settings alone.",
  ),
  prefabEntropy: define(
    'Prefab entropy',
    '',
    3,
    "Shannon entropy of the prefabs placed in a theme ÷ the logarithm of that theme's number of prefabs, averaged over themes and weighted by objects. 1 is a perfectly even mix; a short session reads low. Its interval allows for that.",
  ),
  agentJaccard: define(
    'Agent agreement (J)',
    '',
    3,
    'Segments that both agents found blocked ÷ segments that either did, among those that both scanned. The agents use the same overlap box, so a value near 1 is expected; J between detectors says more.',
  ),
  coverageOverlap: define('Coverage overlap', '%', 1, 'Segments that both agents scanned ÷ segments that either did.'),
  tiles: define(
    'Tiles',
    '',
    0,
    'Tiles generated, those still ahead of the player included, but not the empty first tile. A segment counts toward the tile and theme in which it starts.',
  ),
  detectors: define(
    'Detectors',
    '',
    0,
    'What flagged a segment. Rays: a row of downward rays had no clear run as wide as the clearance. Overlap: a box over the corridor touched an obstacle. Navmesh: no path led the ground agent beyond that place.',
  ),
  culprits: define(
    'Culprits',
    '',
    0,
    'The objects, and their parts, that a record names. One counts as removed if the aerial agent destroyed it at any time, for this record or for another.',
  ),
  warning: define(
    'Warning time',
    's',
    1,
    "Time until the player, at its speed when the record was filed, would reach the segment's start. Undefined if it was standing still.",
  ),
  rays: define(
    'Rays per segment',
    '',
    1,
    'Rays cast ÷ segments scanned. The bound is rows × rays per row. The culled strategy casts only rays that could hit something, and logs how many an exhaustive scan would have cast.',
  ),
  scanTime: define(
    'Scan time',
    'µs',
    1,
    "Time spent in an agent's scans ÷ segments scanned. Its costs per km are per km of track scanned.",
  ),
  bakes: define(
    'Navmesh bakes',
    '',
    0,
    "Bakes that took effect, the first included. Their time is no part of a tick's or a frame's. Their costs per km are per km that the player ran.",
  ),
  contacts: define('Contacts', '', 0, 'Times that the player ran into an obstacle.'),
  falls: define('Falls', '', 0, 'Times that the player dropped below the fall height.'),
  stalls: define(
    'Stalls',
    '',
    0,
    'Times that an unattended player was moved past a place where it gained no ground or kept falling.',
  ),
  skips: define('Skips', '', 0, 'Times that a person used the skip key to be moved past a place.'),
  secondsLost: define(
    'Time lost',
    's',
    1,
    'Time without gaining ground, summed: before each stall and skip, and whenever a person was stuck for 3 s or more, even if they then gave up.',
  ),
} satisfies Record<string, Definition>;
