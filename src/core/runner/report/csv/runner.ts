// The runner's CSV files. Together they hold every count behind the metrics.
import { sum } from '../../../analysis/statistics';
import { type Columns, fields, type Table, tableOf } from '../../../analysis/table';
import { groupBy } from '../../../group-by';
import { roundToMilli } from '../../../math/portable';
import { ticksToSeconds } from '../../../session/time';
import { BLOCKED, countSegments, FLAGGED, SCANNED } from '../../evaluation/tallies/counts';
import { type BlockageRecord, culpritObjects } from '../../evaluation/tallies/records';
import type { Incident, IncidentKind, RunnerTally } from '../../evaluation/tallies/tally';
import type { ObjectTally, TileTally } from '../../evaluation/tallies/track';
import type { Scoring } from '../../evaluation/truth/answers/scoring';
import type { GroundTruth } from '../../evaluation/truth/ground-truth';
import { expectedObjectsPerTile } from '../../generators/expectation';
import { TILE_MEASURES } from '../../measures/list';
import { AGENTS, type Agent, type Culprit, type SpawnerSettings } from '../../model/events';
import type { Vec3 } from '../../model/geometry';
import { recordVerdicts } from '../oracle-views';

function vectorColumns<Item>(names: [string, string, string], read: (item: Item) => Vec3 | null): Columns<Item> {
  return Object.fromEntries(names.map((name, axis) => [name, (item: Item) => read(item)?.[axis] ?? null]));
}

function spawnerColumns<Item>(read: (item: Item) => SpawnerSettings | null): Columns<Item> {
  const names = ['density', 'quota', 'bands', 'zJitter', 'clearHalfWidth'] as const;
  return {
    ...Object.fromEntries(names.map((name) => [name, (item: Item) => read(item)?.[name] ?? null])),
    spawnXMin: (item) => read(item)?.xRange[0] ?? null,
    spawnXMax: (item) => read(item)?.xRange[1] ?? null,
  };
}

function blockagesTable({ records }: RunnerTally, truth: GroundTruth): Table {
  const scanner = [
    'segmentLength',
    'rowGap',
    'xStep',
    'width',
    'clearance',
    'sweepHeight',
    'centerX',
    'rayHeight',
  ] as const;
  function rows(): BlockageRecord[] {
    truth.stretches();
    return records.all.map((record) => ({ ...record, stretch: recordVerdicts(truth, record) }));
  }
  return tableOf<BlockageRecord>('blockages', rows, {
    ...fields('id', 'agent'),
    detectors: (record) => record.detectors.join(' '),
    ...fields('segment', 'segmentStart', 'firstFailingRow', 'tile', 'theme'),
    stretch: ({ stretch }) => stretch?.id ?? null,
    corridor: ({ stretch }) => stretch?.corridor ?? null,
    track: ({ stretch }) => stretch?.track ?? null,
    culprits: (record) => culpritObjects(record).length,
    culpritsRemoved: (record) => culpritObjects(record).filter((culprit) => culprit.removed).length,
    prefabs: (record) =>
      culpritObjects(record)
        .map((culprit) => culprit.prefab)
        .join('; '),
    rays: (record) => record.cost.rays,
    exhaustiveRays: (record) => record.cost.exhaustiveRays,
    ...fields('tick', 'seconds'),
    wallClock: (record) => record.timing.wallClock,
    ...vectorColumns<BlockageRecord>(['playerX', 'playerY', 'playerZ'], (record) => record.playerPosition),
    ...fields('playerSpeed', 'warningSeconds', 'farthestTile'),
    ...vectorColumns<BlockageRecord>(['pathEndX', 'pathEndY', 'pathEndZ'], (record) => record.pathEnd),
    ...spawnerColumns<BlockageRecord>((record) => record.spawner),
    ...Object.fromEntries(scanner.map((name) => [name, (record: BlockageRecord) => record.scanner[name]])),
  });
}

function culpritsTable({ records }: RunnerTally): Table {
  type Row = Culprit & { blockage: number };
  function* rows(): Iterable<Row> {
    for (const { id, culprits } of records.all) yield* culprits.map((culprit) => ({ ...culprit, blockage: id }));
  }
  return tableOf<Row>('culprits', rows, {
    ...fields('blockage', 'object', 'prefab', 'part'),
    ...vectorColumns<Row>(['x', 'y', 'z'], (culprit) => culprit.center),
    ...vectorColumns<Row>(['width', 'height', 'depth'], (culprit) => culprit.size),
    ...fields('layer', 'removed'),
  });
}

function segmentsTable({ header, track, agents }: RunnerTally): Table {
  const { segmentLength } = header.config.scanner;
  type Scan = Record<'segment' | 'tick' | 'firstFailingRow' | 'rays' | 'exhaustiveRays' | 'boxes' | 'micros', number>;
  type Row = Scan & { agent: Agent; state: number; tile: TileTally | undefined };
  function* rows(): Iterable<Row> {
    for (const agent of AGENTS) {
      for (const scan of agents[agent].scans.rows()) {
        yield {
          ...scan,
          agent,
          state: track.segmentState(scan.segment),
          tile: track.tileAt(scan.segment * segmentLength),
        };
      }
    }
  }
  return tableOf<Row>('segments', rows, {
    ...fields('agent', 'segment'),
    zStart: ({ segment }) => roundToMilli(segment * segmentLength),
    zEnd: ({ segment }) => roundToMilli((segment + 1) * segmentLength),
    tile: ({ tile }) => tile?.event.index ?? null,
    theme: ({ tile }) => tile?.event.theme ?? null,
    ...fields('tick'),
    blocked: ({ agent, state }) => (state & BLOCKED[agent]) !== 0,
    byRays: ({ agent, state }) => (state & FLAGGED[`${agent}-rays`]) !== 0,
    byOverlap: ({ agent, state }) => (state & FLAGGED[`${agent}-overlap`]) !== 0,
    byNavmesh: ({ agent, state }) => (agent === 'ground' ? (state & FLAGGED['ground-navmesh']) !== 0 : null),
    firstFailingRow: ({ firstFailingRow }) => (firstFailingRow < 0 ? null : firstFailingRow),
    ...fields('rays', 'exhaustiveRays', 'boxes', 'micros'),
  });
}

type IncidentRow = Omit<Incident, 'kind'> & { kind: IncidentKind | 'stuck' };

/** In order of time. */
function incidentRows({ incidents, timeLost }: RunnerTally): IncidentRow[] {
  return [...incidents, ...timeLost.stuckPeriods()].sort((a, b) => a.tick - b.tick);
}

/** These keep their released columns, as `objects` does in `objectsPlaced`. Any other measure goes last, as `measures.NAME`. */
const RELEASED_MEASURES = ['narrowestOpening', 'corridorIntrusion', 'asymmetry', 'prefabVariety'];

function tilesTable(tally: RunnerTally, scoring: Scoring): Table {
  const { header, track } = tally;
  type Row = TileTally & { incidents: IncidentRow[] };
  function* rows(): Iterable<Row> {
    const incidents = groupBy(incidentRows(tally), ({ position }) => track.tileAt(position[2]));
    for (const tile of track.tiles) {
      if (!tile.event.leadIn) yield { ...tile, incidents: incidents.get(tile) ?? [] };
    }
  }
  const measureColumns = (names: string[], prefix = ''): Columns<Row> =>
    Object.fromEntries(names.map((name) => [prefix + name, ({ event }: Row) => scoring.tileValues(event)[name]]));
  const added = [...TILE_MEASURES, ...scoring.store.scorers('metric')]
    .map(({ name }) => name)
    .filter((name) => name !== 'objects' && !RELEASED_MEASURES.includes(name));
  const countOf =
    (kind: IncidentKind) =>
    (tile: Row): number =>
      tile.incidents.filter((one) => one.kind === kind).length;
  return tableOf<Row>('tiles', rows, {
    tile: ({ event }) => event.index,
    zStart: ({ event }) => event.zStart,
    zEnd: ({ event }) => event.zEnd,
    theme: ({ event }) => event.theme,
    themePrefabs: ({ theme }) => theme.prefabs.length || null,
    objectsPlaced: (tile) => tile.placed,
    objectsRemoved: (tile) => tile.removed,
    objectsSpawned: (tile) => tile.event.spawner && tile.spawned,
    objectsRequested: (tile) => tile.event.spawner && tile.requested,
    objectsExpected: ({ event }) => event.spawner && expectedObjectsPerTile(event.spawner, header.config.terrain).value,
    ...measureColumns(RELEASED_MEASURES),
    aerialFinished: (tile) => tile.finished,
    aerialSegments: (tile) => countSegments(tile, SCANNED.aerial),
    aerialBlocked: (tile) => countSegments(tile, SCANNED.aerial, BLOCKED.aerial),
    groundSegments: (tile) => countSegments(tile, SCANNED.ground),
    groundBlocked: (tile) => countSegments(tile, SCANNED.ground, BLOCKED.ground),
    contacts: countOf('contact'),
    falls: countOf('fall'),
    stalls: countOf('stall'),
    skips: countOf('skip'),
    secondsLost: (tile) => roundToMilli(sum(tile.incidents.map((incident) => incident.secondsLost ?? 0))),
    ...spawnerColumns<Row>(({ event }) => event.spawner),
    ...measureColumns(added, 'measures.'),
  });
}

function objectsTable({ track }: RunnerTally): Table {
  return tableOf<ObjectTally>('objects', () => track.objects.values(), {
    object: ({ object }) => object.id,
    tile: ({ tile }) => tile.event.index,
    theme: ({ tile }) => tile.event.theme,
    prefab: ({ object }) => object.name,
    shape: ({ object }) => object.shape,
    ...vectorColumns<ObjectTally>(['x', 'y', 'z'], ({ object }) => object.position),
    ...vectorColumns<ObjectTally>(['width', 'height', 'depth'], ({ object }) => object.size),
    yaw: ({ object }) => object.yaw,
    removed: ({ removal }) => removal !== null,
    removedTick: ({ removal }) => removal?.tick ?? null,
    removedBy: ({ removal }) => removal?.blockage ?? null,
    pitch: ({ object }) => object.pitch ?? 0,
    roll: ({ object }) => object.roll ?? 0,
    hazard: ({ object }) => object.hazard ?? false,
  });
}

function incidentsTable(tally: RunnerTally): Table {
  const { track } = tally;
  return tableOf<IncidentRow>('incidents', () => incidentRows(tally), {
    ...fields('kind', 'tick'),
    seconds: ({ tick }) => ticksToSeconds(tick),
    tile: ({ position }) => track.tileAt(position[2])?.event.index ?? null,
    ...vectorColumns<IncidentRow>(['x', 'y', 'z'], ({ position }) => position),
    object: ({ object }) => object ?? null,
    secondsLost: ({ secondsLost }) => secondsLost ?? null,
    cause: ({ cause }) => cause ?? null,
  });
}

function bakesTable({ bakes }: RunnerTally): Table {
  return tableOf('bakes', bakes.rows, fields('tick', 'requestedTick', 'zStart', 'zEnd', 'chunks', 'micros'));
}

export function runnerTables(tally: RunnerTally, truth: GroundTruth, scoring: Scoring): Table[] {
  const tiles = (): Table => tilesTable(tally, scoring);
  const makers = [culpritsTable, segmentsTable, tiles, objectsTable, incidentsTable, bakesTable];
  return [blockagesTable(tally, truth), ...makers.map((make) => make(tally))];
}
