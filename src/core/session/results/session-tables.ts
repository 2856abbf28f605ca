// The tables that every session exports.
import { type Cell, fields, type Table, tableOf } from '../../analysis/table';
import { flattenOverrides } from '../config';
import { FRAME_STATES } from '../events';
import { ticksToSeconds } from '../time';
import type { SessionTally } from './tally';

function toCell(value: unknown): Cell {
  return typeof value === 'object' && value !== null ? JSON.stringify(value) : (value as Cell);
}

export function sessionTables({ header, progress, frames, ticks, changes }: SessionTally): Table[] {
  const { content: _content, ...facts } = header;
  function* numberedTicks(): Iterable<Cell[]> {
    let tick = 0;
    for (const { micros } of ticks.rows()) yield [++tick, micros];
  }
  return [
    tableOf('frames', () => frames?.log.rows() ?? [], {
      ...fields('tick'),
      state: (frame) => FRAME_STATES[frame.state],
      held: (frame) => frame.held === 1,
      dashboardsShown: (frame) => frame.dashboardsShown === 1,
      intervalMs: (frame) => frame.interval,
      workMs: (frame) => frame.work,
      physicsMs: (frame) => frame.physics,
      scansMs: (frame) => frame.scans,
      sceneryMs: (frame) => frame.scenery,
      drawingMs: (frame) => frame.drawing,
      dashboardsMs: (frame) => frame.dashboards,
      gpuMs: (frame) => (Number.isNaN(frame.gpu) ? null : frame.gpu),
    }),
    { name: 'ticks', columns: ['tick', 'micros'], rows: numberedTicks },
    tableOf('changes', () => changes, {
      tick: (change) => change.tick,
      seconds: (change) => ticksToSeconds(change.tick),
      key: (change) => change.key,
      value: (change) => toCell(change.value),
    }),
    tableOf('session', () => flattenOverrides({ ...facts, ...progress }), {
      key: ([key]) => key,
      value: ([, value]) => toCell(value),
    }),
  ];
}
