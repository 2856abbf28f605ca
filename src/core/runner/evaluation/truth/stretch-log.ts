// A session's stretches and what happened at each. They are computed lazily and incrementally.

import { lowerBound } from '../../../math/lower-bound';
import { clamp, roundToMilli } from '../../../math/portable';
import type { Evidence } from '../../detectors/detector';
import { trackExtent } from '../../model/content';
import type { BlockageEvent } from '../../model/events';
import type { Interval } from '../../model/geometry';
import type { RunnerConfig } from '../../model/settings';
import { placeObject, type ShapeLibrary } from '../../model/shapes';
import { createStretchFinder, type Stretch, type StretchFinder, type TrackShape } from '../../model/stretches';
import { type Incident, isPlayerIncident, type RunnerTally } from '../tallies/tally';
import type { TileTally } from '../tallies/track';
import type { AnswerStore } from './answers/answer-store';
import type { EventOrder, Removal } from './event-order';
import { agentFlags, segmentsOver } from './flags';
import type { StretchResult } from './stretch-result';

/** Metres. A body this close to an object has run into it. */
const TOUCH_DISTANCE = 0.1;
const NO_STRETCH = -1;
/** Metres. The ends of stretches are rounded to this. */
const MILLIMETRE = 0.001;

export interface StretchLog {
  /** Along the track. The list and its items are updated in place by each call. */
  all(): readonly StretchResult[];
  /** The stretch that a record is about; undefined until that is final. */
  ofRecord(record: BlockageEvent): StretchResult | undefined;
  /** The stretch before another. */
  previous(later: Stretch): Stretch | undefined;
  /** Those that are new or have changed since the last call. */
  takeChanged(): StretchResult[];
  /** Says that no tile will follow. */
  finish(): void;
  /** Where the content begins that is in no stretch yet. */
  waitingFrom(): number | null;
}

/** Offers each item of a growing list to `assign`, on every call, until that returns true. */
function createFeed<Item>(items: readonly Item[], assign: (item: Item) => boolean): () => void {
  let taken = 0;
  let waiting: Item[] = [];
  return () => {
    waiting = [...waiting, ...items.slice(taken)].filter((item) => !assign(item));
    taken = items.length;
  };
}

export function createStretchLog(
  tally: RunnerTally,
  order: EventOrder,
  answers: AnswerStore,
  shapes: () => ShapeLibrary,
): StretchLog {
  const { header, track } = tally;
  const { scanner, player, terrain } = header.config;
  const shape: TrackShape = {
    ...trackExtent(header),
    tileLength: terrain.tileLength,
    body: player,
    keepsUnbrokenWhole: header.simulationVersion === 1,
  };
  const [, lastSegment] = segmentsOver(shape.z, scanner.segmentLength);
  const agents = (['aerial', 'ground'] as const).filter((agent) => header.config[agent].enabled);
  const findings: StretchResult[] = [];
  const evidence: Evidence<Removal>[] = [];
  /** Indices in `findings` whose flags may be out of date. */
  const stale = new Set<number>();
  const changed = new Set<StretchResult>();
  const spans = new Map<string, Interval>();
  let find: StretchFinder | null = null;
  let foundTiles = 0;
  let state: 'open' | 'over' | 'finished' = 'open';
  let assignedStuck: [StretchResult, seconds: number][] = [];

  function addStretch(stretch: Stretch, config: RunnerConfig, generatedTo?: number): void {
    const segments = segmentsOver([Math.max(stretch.zStart, shape.z[0]), stretch.zEnd], scanner.segmentLength);
    segments[1] = Math.min(segments[1], lastSegment);
    const known: Evidence<Removal> = {
      segments,
      beyond: Math.min(segments[1] + 1, lastSegment),
      records: [],
      removals: [],
    };
    const { index: tile, theme } = (track.tileAt(stretch.zStart) as TileTally).event;
    stale.add(findings.length);
    evidence.push(known);
    findings.push({
      stretch,
      tile,
      theme,
      config,
      ...(generatedTo !== undefined && { generatedTo }),
      ...agentFlags(known, order.scanned),
      flags: answers.flagsOf(stretch),
      records: [],
      culprits: [],
      removed: [],
      player: { contacts: 0, falls: 0, stalls: 0, skips: 0, secondsLost: 0 },
      rulings: null,
      afterRemoval: null,
      difficulty: null,
    });
    changed.add(findings[findings.length - 1]);
  }

  /** The index of the stretch at or next after `z`: the list's length if that is not final yet. */
  function indexAt(z: number): number {
    return lowerBound(findings, ({ stretch }) => stretch.zEnd >= z);
  }

  /** Where an object lies along the track. One that the log does not know lies beyond every stretch. */
  function spanOf(id: string): Interval {
    const object = track.objects.get(id)?.object;
    if (!object) return [Infinity, Infinity];
    if (!spans.has(id)) {
      const { min, max } = placeObject(object, shapes()).bounds;
      spans.set(id, [roundToMilli(min[2]), roundToMilli(max[2])]);
    }
    return spans.get(id) as Interval;
  }

  /** An object that lies across a cut is in several stretches. This is the index of the one nearest to `z`. */
  function indexOfObject(id: string, z: number): number {
    const [from, to] = spanOf(id);
    return indexAt(clamp(z, Math.min(from + MILLIMETRE, to), to));
  }

  const indexRangeOf = (id: string): Interval => [indexOfObject(id, -Infinity), indexOfObject(id, Infinity)];

  function holds(index: number, id: string): boolean {
    const [first, last] = indexRangeOf(id);
    return first <= index && index <= last;
  }

  function indexOfRecord({ pathEnd, culprits, segment, segmentStart }: BlockageEvent): number {
    if (pathEnd) return indexAt(pathEnd[2]);
    if (culprits.length > 0) return indexOfObject(culprits[0].object, segmentStart + scanner.segmentLength / 2);
    const index = indexAt(segmentStart);
    return evidence[index]?.segments[0] > segment ? NO_STRETCH : index;
  }

  function attach(record: BlockageEvent, index: number): void {
    const finding = findings[index];
    if (!finding || finding.records.includes(record.id)) return;
    finding.records = [...finding.records, record.id].sort((a, b) => a - b);
    const named = record.culprits.map(({ object }) => object).filter((id) => holds(index, id));
    finding.culprits = [...new Set([...finding.culprits, ...named])];
    evidence[index].records.push(record);
    stale.add(index);
  }

  /** A segment may overlap several stretches, or only touch the one whose object its last row of rays hit. */
  function assignRecord(record: BlockageEvent): boolean {
    const own = indexOfRecord(record);
    let index = indexAt(record.segmentStart);
    for (; !record.pathEnd && evidence[index]?.segments[0] <= record.segment; index++) {
      if (evidence[index].segments[1] >= record.segment) attach(record, index);
    }
    attach(record, own);
    return own < findings.length && (record.pathEnd !== null || index < findings.length);
  }

  function assignRemoval(removal: Removal): boolean {
    for (const object of removal.objects) {
      const [[first, last], [from, to]] = [indexRangeOf(object), spanOf(object)];
      for (let index = first; index <= last && index < findings.length; index++) {
        if (evidence[index].removals.some((other) => other.object === object)) continue;
        const { zStart, zEnd } = findings[index].stretch;
        const within: Interval = [Math.max(from, zStart), Math.min(to, zEnd)];
        const segments = segmentsOver(within, scanner.segmentLength);
        evidence[index].removals.push({ object, removal, zStart: within[0], segments });
        stale.add(index);
      }
    }
    return removal.objects.every((object) => indexOfObject(object, Infinity) < findings.length);
  }

  /** A fall, a stall or a stuck period belongs to a stretch from the start of its run-up. */
  const isWithin = ({ stretch }: StretchResult, z: number): boolean => z >= stretch.zStart - stretch.runUp;

  function addSecondsLost({ player }: StretchResult, seconds: number): void {
    player.secondsLost = roundToMilli(player.secondsLost + seconds);
  }

  function assignIncident(incident: Incident): boolean {
    if (!isPlayerIncident(incident)) return true;
    const { kind, object, position, secondsLost = 0 } = incident;
    const finding = findings[object ? indexOfObject(object, position[2]) : indexAt(position[2])];
    if (!finding) return false;
    if (!object && !isWithin(finding, position[2])) return true;
    finding.player[`${kind}s` as keyof StretchResult['player']]++;
    addSecondsLost(finding, secondsLost);
    return true;
  }

  /** All are assigned again, since the last period may have grown or been replaced by a skip. */
  function assignStuckPeriods(): void {
    for (const [finding, seconds] of assignedStuck) addSecondsLost(finding, -seconds);
    assignedStuck = tally.timeLost.stuckPeriods().flatMap(({ position, secondsLost }) => {
      const finding = findings[indexAt(position[2])];
      return finding && isWithin(finding, position[2]) ? [[finding, secondsLost]] : [];
    });
    for (const [finding, seconds] of assignedStuck) addSecondsLost(finding, seconds);
  }

  const feeds = [
    createFeed(tally.records.all, assignRecord),
    createFeed(order.removals, assignRemoval),
    createFeed(tally.incidents, assignIncident),
  ];

  function refresh(index: number): void {
    const { segments, beyond, removals } = evidence[index];
    if (agents.some((agent) => order.scanned[agent] >= segments[0]) || findings[index].records.length > 0) {
      Object.assign(findings[index], agentFlags(evidence[index], order.scanned));
    }
    findings[index].removed = removals.map(({ object, zStart, removal: { tick, policy, playerZ } }) => ({
      object,
      tick,
      policy,
      inTime: playerZ === null || playerZ + player.radius + TOUCH_DISTANCE < zStart,
    }));
    changed.add(findings[index]);
    const isPassed = agents.every((agent) => order.scanned[agent] >= beyond);
    if (isPassed && removals.every(({ removal }) => removal.playerZ !== null)) stale.delete(index);
  }

  function all(): StretchResult[] {
    for (; foundTiles < track.tiles.length; foundTiles++) {
      find ??= createStretchFinder(shape, shapes());
      for (const stretch of find.add(track.tiles[foundTiles].event)) addStretch(stretch, order.tileConfigs[foundTiles]);
    }
    if (find && state === 'over') {
      state = 'finished';
      const last = foundTiles - 1;
      for (const stretch of find.finish()) addStretch(stretch, order.tileConfigs[last], track.tiles[last].event.zEnd);
    }
    for (const feed of feeds) feed();
    assignStuckPeriods();
    for (const index of stale) refresh(index);
    return findings;
  }

  return {
    all,
    ofRecord: (record) => findings[indexOfRecord(record)],
    previous: (later) => findings[lowerBound(findings, ({ stretch }) => stretch.zStart >= later.zStart) - 1]?.stretch,
    takeChanged() {
      all();
      const taken = [...changed];
      changed.clear();
      return taken;
    },
    finish() {
      if (state === 'open') state = 'over';
    },
    waitingFrom() {
      all();
      return find?.waitingFrom ?? null;
    },
  };
}
