// Judges the scenery from its log. It is told nothing by placement and imports none of it: it keeps its own books.
// Its memory follows the size of the pool, not the length of the log.
import { type Buckets, createBuckets } from '../../analysis/buckets';
import type { Span } from '../../analysis/chart';
import { formatValue } from '../../analysis/format';
import type { LogEvent, SessionEvent } from '../../session/events';
import { TICKS_PER_SECOND, ticksToSeconds } from '../../session/time';
import type { Move, MovesEvent, PaceEvent, SceneryEvent } from '../events';
import { layoutOf, type SceneryMesh } from '../layout';
import type { SceneryTables } from '../scenery-tables';
import { type AreaChange, createAreaWatch } from './area-changes';
import { createDemand, TOLERANCE } from './demand';
import { createFindings, type FindingKind, type Findings } from './findings';
import { bookUse, createLedger, type LaneBook, type Ledger } from './ledger';

/** An item's starved picks make one finding until it has gone this long without any. */
const STARVED_SPELL_TICKS = 10 * TICKS_PER_SECOND;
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

/** One move, with what it names looked up. */
interface Subject {
  tick: number;
  book: LaneBook;
  object: number;
  mesh: SceneryMesh;
}

export function createInspector(tables: SceneryTables): Inspector {
  const { meshOf } = layoutOf(tables);
  const ledger = createLedger(tables);
  const demand = createDemand(tables);
  const findings = createFindings();
  const watch = createAreaWatch();
  const occupancy = createBuckets(CHART_POINTS);
  const totals: Inspector['totals'] = { starvedPicks: 0, tick: 0, travel: 0, digest: null };
  let pace: PaceEvent | null = null;

  function odometerOf({ index }: LaneBook, travel: number): number {
    return pace ? pace.odometers[index] + (travel - pace.travel) * pace.factors[index] : travel;
  }

  function report(kind: FindingKind, { tick, book, object, mesh }: Subject, text: string, other?: number): void {
    const objects = other === undefined ? [object] : [object, other];
    const { name: item } = tables.items[mesh.item];
    const message = `Object ${object} (${mesh.name}) ${text}.`;
    findings.add({ kind, tick, travel: totals.travel, lane: book.lane.id, item, objects, message });
  }

  function checkStock({ lane }: LaneBook, tick: number): void {
    const wants = demand.wantsOf(lane, tick);
    const lacking = wants.filter(({ meshes }) => meshes.every(({ index }) => ledger.meshes[index].available <= 0));
    if (lacking.length > 0) totals.starvedPicks++;
    for (const { item } of lacking) {
      const book = ledger.items[item];
      // The lanes of the fill each have a past of their own, so the whole of it is one spell.
      const now = Math.max(0, tick);
      if (now - book.lastStarvedTick > STARVED_SPELL_TICKS) {
        const message = `It was wanted, but no copy that fits was available: ${book.inUse} of ${book.copies} were in use.`;
        findings.add({
          kind: 'starved',
          tick,
          travel: totals.travel,
          lane: lane.id,
          item: book.name,
          objects: [],
          message,
        });
      }
      book.starved++;
      book.lastStarvedTick = now;
    }
  }

  function pick(subject: Subject): void {
    const { tick, book, object, mesh } = subject;
    checkStock(book, tick);
    const wants = demand.wantsOf(book.lane, tick);
    const totalWeight = wants.reduce((total, want) => total + want.weight, 0);
    for (const { item, weight } of wants) ledger.items[item].requested += weight / totalWeight;
    ledger.items[mesh.item].picks++;

    const [leastDelay] = tables.items[mesh.item].delay;
    const waited = ticksToSeconds(tick - (book.lastPickTicks.get(mesh.item) ?? -Infinity));
    if (waited < leastDelay - TOLERANCE) {
      report(
        'cooldown',
        subject,
        `was picked ${formatValue(waited, 's', 2)} after the last of its type, whose least delay is ${leastDelay} s`,
      );
    }
    book.lastPickTicks.set(mesh.item, tick);

    if (ledger.queuedIn.has(object) || ledger.movingIn.has(object)) report('pool', subject, 'was picked while in use');
    else bookUse(ledger, mesh, 1, tick);
    ledger.queuedIn.set(object, book);
    if (demand.isNewcomer(book.lane, mesh.item)) watch.notePick(book.lane.side, object);
  }

  function checkFit(subject: Subject, across: number): void {
    const { book, mesh } = subject;
    const { width, margin, number } = book.lane;
    const excess =
      Math.max(Math.abs(across + mesh.across[0]), Math.abs(across + mesh.across[1])) - (width / 2 - margin);
    if (excess > TOLERANCE) report('misfit', subject, `reaches ${formatValue(excess, 'm', 2)} into its lane's margin`);
    else if (!tables.items[mesh.item].lanes.includes(number))
      report('misfit', subject, 'is in a lane that it does not want');
  }

  function checkOverlap(subject: Subject, [near, far]: Span): void {
    const { book } = subject;
    if (near < book.farthest - TOLERANCE) {
      for (const [other, [otherNear, otherFar]] of book.moving) {
        const shared = Math.min(far, otherFar) - Math.max(near, otherNear);
        if (shared <= TOLERANCE) continue;
        report(
          'overlap',
          subject,
          `overlaps object ${other} (${meshOf[other].name}) by ${formatValue(shared, 'm', 2)}`,
          other,
        );
      }
    }
    book.farthest = Math.max(book.farthest, far);
  }

  function enter(subject: Subject, position: number, across: number): void {
    const { tick, book, object, mesh } = subject;
    if (ledger.queuedIn.get(object) !== book) report('pool', subject, 'entered a lane that had not queued it');
    if (!ledger.queuedIn.delete(object) && !ledger.movingIn.has(object)) bookUse(ledger, mesh, 1, tick);
    const ends = mesh.along.map((end) => position + (book.lane.id < 0 ? -end : end));
    const span: Span = [Math.min(...ends), Math.max(...ends)];
    checkFit(subject, across);
    checkOverlap(subject, span);
    book.moving.set(object, span);
    ledger.movingIn.set(object, book);
    book.placements++;
    ledger.meshes[mesh.index].placements++;
    const last = book.lastPositions.get(mesh.index);
    if (last !== undefined) ledger.repeats.add(position - last);
    book.lastPositions.set(mesh.index, position);
    watch.noteEntry(book, object, span[0]);
  }

  function exit(subject: Subject): void {
    const { tick, book, object, mesh } = subject;
    const span = book.moving.get(object);
    if (!span) {
      report('pool', subject, 'left a lane that it was not in');
      return;
    }
    const left = span[1] - (odometerOf(book, totals.travel) - book.lane.behind);
    if (left > TOLERANCE)
      report('pool', subject, `left ${formatValue(left, 'm', 2)} before it was past its lane's end`);
    book.moving.delete(object);
    if (ledger.movingIn.delete(object) && !ledger.queuedIn.has(object)) bookUse(ledger, mesh, -1, tick);
  }

  function inspectMove(move: Move, tick: number): void {
    if (move[0] === 'ground') return;
    const book = ledger.lanes.get(move[2]);
    if (book && move[0] === 'dry') {
      checkStock(book, tick);
      return;
    }
    const object = move[3] ?? -1;
    const mesh = meshOf[object];
    if (!book || !mesh) {
      const message = `The log names ${book ? `object ${object}` : `lane ${move[2]}`}, which the tables do not have.`;
      findings.add({ kind: 'pool', tick, travel: totals.travel, lane: move[2], item: '', objects: [], message });
      return;
    }
    const subject = { tick, book, object, mesh };
    if (move[0] === 'pick') pick(subject);
    else if (move[0] === 'enter') enter(subject, move[4], move[5]);
    else exit(subject);
  }

  function inspectMoves({ tick, travel, moves }: MovesEvent): void {
    const { tick: lastTick, travel: lastTravel } = totals;
    Object.assign(totals, { tick, travel });
    for (const move of moves) inspectMove(move, tick - move[1]);
    // A moving traveller logs at least once a second, so a longer silence was spent standing still.
    const movingSince = Math.max(lastTick, tick - TICKS_PER_SECOND);
    watch.pass(movingSince, tick, (book) => [odometerOf(book, lastTravel), odometerOf(book, travel)]);
    occupancy.add(Math.round(travel), ledger.queuedIn.size + ledger.movingIn.size);
  }

  return {
    tables,
    ledger,
    findings,
    areaChanges: watch.changes,
    occupancy,
    totals,
    apply(logged) {
      const event = logged as SceneryEvent | SessionEvent;
      if (event.type === 'scenery') inspectMoves(event);
      else if (event.type === 'scenery-pace') pace = event;
      else if (event.type === 'chunk' || event.type === 'end') totals.digest = event.sceneryDigest ?? null;
      else if (event.type === 'scenery-area') {
        demand.changeArea(event);
        watch.changeArea(event);
      }
    },
  };
}
