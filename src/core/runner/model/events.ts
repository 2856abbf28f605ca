// The runner's events. Positions are true, in metres, to 1 mm.

import { z } from 'zod';
import { SCENERY_EVENTS } from '../../scenery/events';
import { type EventKinds, type EventOf, eventSchema } from '../../session/events';
import { groundRectSchema, intervalSchema, obstacleSchema, vec3Schema, worldObjectSchema } from './geometry';

export const AGENTS = ['aerial', 'ground'] as const;
/** The names that scans and blockage records can hold. They never change: a new detector goes in `detectors/`. */
export const PAPER_DETECTORS = [
  'aerial-rays',
  'aerial-overlap',
  'ground-rays',
  'ground-overlap',
  'ground-navmesh',
] as const;
export type Agent = (typeof AGENTS)[number];
export type PaperDetector = (typeof PAPER_DETECTORS)[number];

/** Keys held, as bits of one number. */
export const KEY = { run: 1, left: 2, right: 4, jump: 8 } as const;

export const POSE_COLUMNS = [
  'playerX',
  'playerY', // the feet
  'playerZ',
  'speed', // forward, in m/s, measured from positions
  'keys', // whichever driver pressed them
  'grounded', // 1 or 0
  'aerialX',
  'aerialY',
  'aerialZ',
  'groundX',
  'groundY',
  'groundZ',
] as const;
export type RunnerPose = Record<(typeof POSE_COLUMNS)[number], number>;

const agent = z.enum(AGENTS);
const detectors = z.array(z.enum(PAPER_DETECTORS));

const spawnerSettingsSchema = z.object({
  density: z.number(),
  quota: z.enum(['objects', 'marked-cells']),
  bands: z.int(),
  zJitter: z.number(),
  clearHalfWidth: z.number(),
  xRange: intervalSchema,
});

const keysEvent = eventSchema('keys', { keys: z.int().min(0).max(15) });
const skipEvent = eventSchema('skip', {});

/** What a user's generator returned for the tile that follows, and the parameters that it was given. */
const generatedEvent = eventSchema('generated', {
  index: z.int(),
  params: z.record(z.string(), z.union([z.number(), z.boolean(), z.string()])),
  obstacles: z.array(obstacleSchema),
  gaps: z.array(groundRectSchema),
});

const tileEvent = eventSchema('tile', {
  index: z.int(),
  zStart: z.number(),
  zEnd: z.number(),
  theme: z.string(),
  /** The empty first tile, which per-tile figures leave out. */
  leadIn: z.boolean(),
  ground: z.array(groundRectSchema),
  objects: z.array(worldObjectSchema),
  /** The settings that made it; null where the spawner did not. */
  spawner: spawnerSettingsSchema.nullable(),
});

const tileDestroyedEvent = eventSchema('tile-destroyed', { index: z.int() });

/** Objects left behind, removed ones included. */
const despawnEvent = eventSchema('despawn', { objects: z.array(z.string()) });

/** Objects destroyed by the aerial agent because of a blockage record. */
const removalEvent = eventSchema('removal', {
  blockage: z.int(),
  policy: z.enum(['all-culprits', 'minimal']),
  objects: z.array(z.string()),
});

const scanEvent = eventSchema('scan', {
  agent,
  segment: z.int(),
  /** Empty for a clear segment. */
  detectors,
  firstFailingRow: z.int().nullable(),
  /** Each unbroken run of rays that hit: row, first ray, last ray, and the highest hit's y. */
  hits: z.array(z.tuple([z.int(), z.int(), z.int(), z.number()])),
  cost: z.object({ rays: z.int(), exhaustiveRays: z.int(), boxes: z.int() }),
  timing: z.object({ micros: z.number() }),
});

const culpritSchema = z.object({
  object: z.string(),
  prefab: z.string(),
  part: z.string(),
  /** Of the part's bounding box. */
  center: vec3Schema,
  size: vec3Schema,
  layer: z.literal('Obstacles'),
  /** Removed at once for this record. The `removal` events tell of any later removal. */
  removed: z.boolean(),
});

const blockageEvent = eventSchema('blockage', {
  /** Counts from 1. */
  id: z.int(),
  agent,
  detectors,
  seconds: z.number(),
  playerPosition: vec3Schema,
  playerSpeed: z.number(),
  /** Until the player, at that speed, reaches the segment's start; null if it is standing still. */
  warningSeconds: z.number().nullable(),
  tile: z.int(),
  theme: z.string(),
  farthestTile: z.int(),
  spawner: spawnerSettingsSchema.nullable(),
  segment: z.int(),
  segmentStart: z.number(),
  firstFailingRow: z.int().nullable(),
  /** Where the path ended, for a `ground-navmesh` record; else null. */
  pathEnd: vec3Schema.nullable(),
  scanner: z.object({
    segmentLength: z.number(),
    rowGap: z.number(),
    xStep: z.number(),
    width: z.number(),
    clearance: z.number(),
    sweepHeight: z.number(),
    centerX: z.number(),
    rayHeight: z.number(),
  }),
  /** An entry for each part found. */
  culprits: z.array(culpritSchema),
  cost: z.object({ rays: z.int(), exhaustiveRays: z.int() }),
  timing: z.object({ wallClock: z.string() }),
});

const contactEvent = eventSchema('contact', {
  object: z.string(),
  prefab: z.string(),
  part: z.string(),
  position: vec3Schema,
  /** Forward speed just before, in m/s. */
  speed: z.number(),
});

/** The attempt ended: the player dropped below the fall height, or had a fatal touch. */
const fallEvent = eventSchema('fall', {
  /** Where the player last stood. */
  from: vec3Schema,
  /** Null if the fall ended the game, or a `stall` follows. */
  respawnAt: vec3Schema.nullable(),
  /** Null for an unattended player, whose falls never end the session. */
  respawnsLeft: z.int().nullable(),
  /** Only for a fatal touch: of a hazard, or of any obstacle under `player.fatalContact`. */
  hit: z.object({ cause: z.enum(['hazard', 'fatal-contact']), object: z.string(), position: vec3Schema }).optional(),
});

/** The player was moved past a place. */
const stallEvent = eventSchema('stall', {
  cause: z.enum(['no-progress', 'repeated-fall', 'skip-key']),
  from: vec3Schema,
  to: vec3Schema,
  /** Since it last gained ground. */
  secondsLost: z.number(),
});

/** The ground agent was moved without walking. */
const agentMoveEvent = eventSchema('agent-move', {
  cause: z.enum(['recovery', 'warp', 'dead-end']),
  from: vec3Schema,
  to: vec3Schema,
});

/** A navmesh bake took effect. */
const bakeEvent = eventSchema('bake', {
  requestedTick: z.int(),
  reasons: z.array(z.enum(['start', 'tile', 'removal', 'distance'])),
  zStart: z.number(),
  zEnd: z.number(),
  cost: z.object({ chunks: z.int() }),
  timing: z.object({ micros: z.number() }),
});

/** Physics now runs about this true distance. */
const originEvent = eventSchema('origin', { z: z.number() });

export const RUNNER_EVENTS = {
  keys: { role: 'input', schema: keysEvent },
  skip: { role: 'input', schema: skipEvent },
  generated: { role: 'input', schema: generatedEvent, isRequested: true },
  tile: { role: 'simulation', schema: tileEvent },
  'tile-destroyed': { role: 'simulation', schema: tileDestroyedEvent },
  despawn: { role: 'simulation', schema: despawnEvent },
  removal: { role: 'simulation', schema: removalEvent },
  scan: { role: 'simulation', schema: scanEvent },
  blockage: { role: 'simulation', schema: blockageEvent },
  contact: { role: 'simulation', schema: contactEvent },
  fall: { role: 'simulation', schema: fallEvent },
  stall: { role: 'simulation', schema: stallEvent },
  'agent-move': { role: 'simulation', schema: agentMoveEvent },
  bake: { role: 'simulation', schema: bakeEvent },
  origin: { role: 'simulation', schema: originEvent },
  ...SCENERY_EVENTS,
} satisfies EventKinds;

export type RunnerEvent = EventOf<typeof RUNNER_EVENTS>;
export type SpawnerSettings = z.infer<typeof spawnerSettingsSchema>;
export type Culprit = z.infer<typeof culpritSchema>;
export type GeneratedEvent = z.infer<typeof generatedEvent>;
export type TileEvent = z.infer<typeof tileEvent>;
export type ScanEvent = z.infer<typeof scanEvent>;
export type BlockageEvent = z.infer<typeof blockageEvent>;
export type BakeEvent = z.infer<typeof bakeEvent>;
export type FallEvent = z.infer<typeof fallEvent>;
export type StallEvent = z.infer<typeof stallEvent>;
export type AgentMoveEvent = z.infer<typeof agentMoveEvent>;
