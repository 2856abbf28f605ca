// Definitions of the runner's measures, for hover text and reports.
import { type Definition, defineCount, defineShare } from '../../analysis/figure';

function define(label: string, unit: string, decimals: number, text: string): Definition {
  return { label, unit, decimals, text };
}

export const RUNNER_DEFINITIONS = {
  blockRate: defineShare(
    'Block rate',
    'Segments found blocked ÷ segments scanned. A segment is blocked if a row of rays fails or the overlap box touches an obstacle. Navmesh records count for their own detector only.',
  ),
  removalRate: defineShare(
    'Removal rate',
    'Objects removed ÷ objects placed, on the tiles that the aerial agent has scanned to their end.',
  ),
  spawnYield: defineShare(
    'Spawn yield',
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
    "Shannon entropy of the prefabs placed in a theme ÷ the logarithm of that theme's number of prefabs, averaged over themes and weighted by objects. 1 is a perfectly even mix; a short session underestimates it, and the interval allows for that.",
  ),
  agentJaccard: define(
    'Agent agreement (J)',
    '',
    3,
    'Segments that both agents found blocked ÷ segments that either did, among those that both scanned. The agents use the same overlap box, so a value near 1 is expected; J between detectors says more.',
  ),
  coverageOverlap: defineShare('Coverage overlap', 'Segments that both agents scanned ÷ segments that either did.'),
  tiles: defineCount(
    'Tiles',
    'Tiles generated, including those still ahead of the player but not the empty first tile. A segment counts toward the tile and theme in which it starts.',
  ),
  detectors: defineCount(
    'Detectors',
    'What flagged a segment. Rays: a row of downward rays had no clear run as wide as the clearance. Overlap: a box over the corridor touched an obstacle. Navmesh: no path led the ground agent beyond that place.',
  ),
  culprits: defineCount(
    'Culprits',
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
    "Time spent in an agent's scans ÷ segments scanned. Costs per km use the length of track scanned.",
  ),
  bakes: defineCount(
    'Navmesh bakes',
    'Bakes that took effect, the first included. Their time is not included in that of a tick or a frame. Costs per km use the distance that the player ran.',
  ),
  contacts: defineCount('Contacts', 'Times that the player ran into an obstacle.'),
  falls: defineCount('Falls', 'Attempts that ended: below the fall height, at a hazard, or by a fatal contact.'),
  hazardHits: defineCount('Hazard hits', 'Falls that were a touch of a hazard.'),
  fatalContacts: defineCount('Fatal contacts', 'Falls that were a touch of an obstacle, under player.fatalContact.'),
  stalls: defineCount(
    'Stalls',
    'Times that an automatic player was moved past a place where it made no progress or kept falling.',
  ),
  skips: defineCount('Skips', 'Times that a person used the skip key to be moved past a place.'),
  secondsLost: define(
    'Time lost',
    's',
    1,
    'Total time without progress: before each stall and skip, and whenever a person was stuck for 3 s or more, even if they then gave up.',
  ),
} satisfies Record<string, Definition>;
