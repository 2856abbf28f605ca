// Checks the scenery from its log. It imports no placement code, so that it cannot share placement's bugs.
// Its memory use depends on the size of the pool, not the length of the log.
import { type Buckets, createBuckets } from '../../analysis/buckets';
import type { Span } from '../../analysis/chart-basics';
import { formatValue } from '../../analysis/format';
import type { LogEvent, SessionEvent } from '../../session/events';
import { TICKS_PER_SECOND, ticksToSeconds } from '../../session/time';
import type { Move, MovesEvent, PaceEvent, SceneryEvent } from '../events';
import { layoutOf, type SceneryMesh } from '../layout';
import type { SceneryTables } from '../scenery-tables';
import { type AreaChange, createAreaTimer } from './area-changes';
import { createDemand, TOLERANCE } from './demand';
import { createFindings, type FindingKind, type Findings } from './findings';
import { createLedger, type LaneTally, type Ledger, recordUse } from './ledger';

/** An item's starved picks count as one finding until this long passes without any. */
const STARVED_GAP_TICKS = 10 * TICKS_PER_SECOND;
const CHART_POINTS = 240;

export interface Inspector {
  readonly tables: SceneryTables;
  readonly ledger: Ledger;
  readonly findings: Findings;
  readonly areaChanges: readonly AreaChange[];
  /** Objects in use, by whole metres of travel. */
  readonly occupancy: Buckets;
  /** `tick` and `travel` are those of the latest scenery event. */
  readonly totals: { starvedPicks: number; tick: number; travel: number; digest: string | null };
  /** Takes every event of a log, in order. */
  apply(event: LogEvent): void;
}

/** A move with its lane and mesh looked up. */
interface ResolvedMove {
  tick: number;
  tally: LaneTally;
  object: number;
  mesh: SceneryMesh;
}

export function createInspector(tables: SceneryTables): Inspector {
  const { meshOf } = layoutOf(tables);
  const ledger = createLedger(tables);
  const demand = createDemand(tables);
  const findings = createFindings();
  const areaTimer = createAreaTimer();
  const occupancy = createBuckets(CHART_POINTS);
  const totals: Inspector['totals'] = { starvedPicks: 0, tick: 0, travel: 0, digest: null };
  let pace: PaceEvent | null = null;

  function odometerOf({ index }: LaneTally, travel: number): number {
    return pace ? pace.odometers[index] + (travel - pace.travel) * pace.factors[index] : travel;
  }

  function report(kind: FindingKind, { tick, tally, object, mesh }: ResolvedMove, text: string, other?: number): void {
    const objects = other === undefined ? [object] : [object, other];
    const { name: item } = tables.items[mesh.item];
    const message = `Object ${object} (${mesh.name}) ${text}.`;
    findings.add({ kind, tick, travel: totals.travel, lane: tally.lane.id, item, objects, message });
  }

  function checkStock({ lane }: LaneTally, tick: number): void {
    const wanted = demand.wantedItems(lane, tick);
    const lacking = wanted.filter(({ meshes }) => meshes.every(({ index }) => ledger.meshes[index].available <= 0));
    if (lacking.length > 0) totals.starvedPicks++;
    for (const { item } of lacking) {
      const tally = ledger.items[item];
      // Each lane's fill has its own negative ticks, so treat the whole fill as tick 0.
      const now = Math.max(0, tick);
      if (now - tally.lastStarvedTick > STARVED_GAP_TICKS) {
        const message = `It was wanted, but no copy that fits was available: ${tally.inUse} of ${tally.copies} were in use.`;
        const { travel } = totals;
        findings.add({ kind: 'starved', tick, travel, lane: lane.id, item: tally.name, objects: [], message });
      }
      tally.starved++;
      tally.lastStarvedTick = now;
    }
  }

  function pick(resolved: ResolvedMove): void {
    const { tick, tally, object, mesh } = resolved;
    checkStock(tally, tick);
    const wanted = demand.wantedItems(tally.lane, tick);
    const totalWeight = wanted.reduce((total, entry) => total + entry.weight, 0);
    for (const { item, weight } of wanted) ledger.items[item].requested += weight / totalWeight;
    ledger.items[mesh.item].picks++;

    const [minDelay] = tables.items[mesh.item].delay;
    const waited = ticksToSeconds(tick - (tally.lastPickTicks.get(mesh.item) ?? -Infinity));
    if (waited < minDelay - TOLERANCE) {
      const text = `was picked ${formatValue(waited, 's', 2)} after the last of its type, whose minimum delay is ${minDelay} s`;
      report('cooldown', resolved, text);
    }
    tally.lastPickTicks.set(mesh.item, tick);

    if (ledger.queuedIn.has(object) || ledger.movingIn.has(object)) report('pool', resolved, 'was picked while in use');
    else recordUse(ledger, mesh, 1, tick);
    ledger.queuedIn.set(object, tally);
    if (demand.isNewItem(tally.lane, mesh.item)) areaTimer.notePick(tally.lane.side, object);
  }

  function checkFit(resolved: ResolvedMove, across: number): void {
    const { tally, mesh } = resolved;
    const { width, margin, number } = tally.lane;
    const excess =
      Math.max(Math.abs(across + mesh.across[0]), Math.abs(across + mesh.across[1])) - (width / 2 - margin);
    if (excess > TOLERANCE) report('misfit', resolved, `reaches ${formatValue(excess, 'm', 2)} into its lane's margin`);
    else if (!tables.items[mesh.item].lanes.includes(number))
      report('misfit', resolved, 'is in a lane that it does not want');
  }

  function checkOverlap(resolved: ResolvedMove, [near, far]: Span): void {
    const { tally } = resolved;
    if (near < tally.farthest - TOLERANCE) {
      for (const [other, [otherNear, otherFar]] of tally.moving) {
        const shared = Math.min(far, otherFar) - Math.max(near, otherNear);
        if (shared <= TOLERANCE) continue;
        const text = `overlaps object ${other} (${meshOf[other].name}) by ${formatValue(shared, 'm', 2)}`;
        report('overlap', resolved, text, other);
      }
    }
    tally.farthest = Math.max(tally.farthest, far);
  }

  function enter(resolved: ResolvedMove, position: number, across: number): void {
    const { tick, tally, object, mesh } = resolved;
    if (ledger.queuedIn.get(object) !== tally) report('pool', resolved, 'entered a lane that had not queued it');
    if (!ledger.queuedIn.delete(object) && !ledger.movingIn.has(object)) recordUse(ledger, mesh, 1, tick);
    const ends = mesh.along.map((end) => position + (tally.lane.id < 0 ? -end : end));
    const span: Span = [Math.min(...ends), Math.max(...ends)];
    checkFit(resolved, across);
    checkOverlap(resolved, span);
    tally.moving.set(object, span);
    ledger.movingIn.set(object, tally);
    tally.placements++;
    ledger.meshes[mesh.index].placements++;
    const last = tally.lastPositions.get(mesh.index);
    if (last !== undefined) ledger.repeats.add(position - last);
    tally.lastPositions.set(mesh.index, position);
    areaTimer.noteEntry(tally, object, span[0]);
  }

  function exit(resolved: ResolvedMove): void {
    const { tick, tally, object, mesh } = resolved;
    const span = tally.moving.get(object);
    if (!span) {
      report('pool', resolved, 'left a lane that it was not in');
      return;
    }
    const left = span[1] - (odometerOf(tally, totals.travel) - tally.lane.behind);
    if (left > TOLERANCE)
      report('pool', resolved, `left ${formatValue(left, 'm', 2)} before it was past its lane's end`);
    tally.moving.delete(object);
    if (ledger.movingIn.delete(object) && !ledger.queuedIn.has(object)) recordUse(ledger, mesh, -1, tick);
  }

  function inspectMove(move: Move, tick: number): void {
    if (move[0] === 'ground') return;
    const tally = ledger.lanes.get(move[2]);
    if (tally && move[0] === 'dry') {
      checkStock(tally, tick);
      return;
    }
    const object = move[3] ?? -1;
    const mesh = meshOf[object];
    if (!tally || !mesh) {
      const message = `The log names ${tally ? `object ${object}` : `lane ${move[2]}`}, which the tables do not have.`;
      findings.add({ kind: 'pool', tick, travel: totals.travel, lane: move[2], item: '', objects: [], message });
      return;
    }
    const resolved = { tick, tally, object, mesh };
    if (move[0] === 'pick') pick(resolved);
    else if (move[0] === 'enter') enter(resolved, move[4], move[5]);
    else exit(resolved);
  }

  function inspectMoves({ tick, travel, moves }: MovesEvent): void {
    const { tick: lastTick, travel: lastTravel } = totals;
    Object.assign(totals, { tick, travel });
    for (const move of moves) inspectMove(move, tick - move[1]);
    // A moving traveller logs at least once a second, so the rest of a longer gap was spent standing still.
    const movingSince = Math.max(lastTick, tick - TICKS_PER_SECOND);
    areaTimer.advance(movingSince, tick, (tally) => [odometerOf(tally, lastTravel), odometerOf(tally, travel)]);
    occupancy.add(Math.round(travel), ledger.queuedIn.size + ledger.movingIn.size);
  }

  return {
    tables,
    ledger,
    findings,
    areaChanges: areaTimer.changes,
    occupancy,
    totals,
    apply(logged) {
      const event = logged as SceneryEvent | SessionEvent;
      if (event.type === 'scenery') inspectMoves(event);
      else if (event.type === 'scenery-pace') pace = event;
      else if (event.type === 'chunk' || event.type === 'end') totals.digest = event.sceneryDigest ?? null;
      else if (event.type === 'scenery-area') {
        demand.changeArea(event);
        areaTimer.changeArea(event);
      }
    },
  };
}
