// The timeline's drawing: a ruler, and a lane of marks for each kind of event.
import { memo, type ReactElement } from 'react';
import type { Span } from '../../../core/analysis/chart-basics';
import { clamp } from '../../../core/math/portable';
import type { TimelineLane } from '../../../core/session/replay/timeline';
import { TICKS_PER_SECOND } from '../../../core/session/time';
import { usePalette } from '../../stores/theme';
import { formatClock } from './clock-text';
import { type MarkColumn, rulerTicks } from './timeline-scale';

/** In pixels. */
export const RULER_HEIGHT = 18;
export const LANE_HEIGHT = 14;
const LABEL_WIDTH = 44;
/** The milliseconds at which a slow mark has its minimum and its full height. */
const SLOW_SCALE = [16, 256];

export interface DrawnLane extends TimelineLane {
  ticks: readonly number[];
  /** Each mark's milliseconds, on the slow lane. */
  ms?: readonly number[];
  columns: MarkColumn[];
}

function pathOf({ columns, ms }: DrawnLane, bottom: number): string {
  const [least, most] = SLOW_SCALE;
  const share = (place: number): number =>
    ms ? 0.35 + 0.65 * clamp(Math.log(ms[place] / least) / Math.log(most / least), 0, 1) : 1;
  return columns.map(({ x, place }) => `M${x} ${bottom}v${(-share(place) * (LANE_HEIGHT - 4)).toFixed(1)}`).join('');
}

interface MarksProps {
  lanes: readonly DrawnLane[];
  range: Span;
  width: number;
}

export const TimelineMarks = memo(function TimelineMarks({ lanes, range, width }: MarksProps): ReactElement {
  const palette = usePalette();
  const height = RULER_HEIGHT + lanes.length * LANE_HEIGHT;
  const ticks = rulerTicks(range, width);
  const isFine = ticks.some((tick) => tick % TICKS_PER_SECOND !== 0);
  return (
    <svg width={width} height={height} aria-hidden="true">
      {lanes.map(({ name }, i) => (
        <rect key={name} y={RULER_HEIGHT + i * LANE_HEIGHT + 1} width={width} height={LANE_HEIGHT - 2} />
      ))}
      {ticks.map((tick) => {
        const x = Math.round(((tick - range[0]) / Math.max(1, range[1] - range[0])) * width);
        return (
          <g key={tick} transform={`translate(${x + 0.5})`}>
            <line y1={3} y2={height} />
            <text x={4} y={12}>
              {x < width - LABEL_WIDTH && formatClock(tick, isFine)}
            </text>
          </g>
        );
      })}
      {lanes.map((lane, i) => (
        <path key={lane.name} d={pathOf(lane, RULER_HEIGHT + (i + 1) * LANE_HEIGHT - 2)} stroke={palette[lane.tone]} />
      ))}
    </svg>
  );
});
