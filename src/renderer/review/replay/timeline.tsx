// The timeline: drag to scrub, click a mark to go to it, scroll to zoom.
import { type PointerEvent, type ReactElement, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { formatNumber, formatValue } from '../../../core/analysis/format';
import { clamp } from '../../../core/math/portable';
import { SLOW_LANE } from '../../../core/session/replay/timeline';
import { Definition } from '../../components/definition';
import { Swatch } from '../../components/notice';
import { usePalette } from '../../stores/theme';
import { stopAt, zoomTimeline } from './actions';
import { formatClock } from './clock-text';
import type { ReplayPlayer } from './player';
import { type DrawnLane, LANE_HEIGHT, RULER_HEIGHT, TimelineMarks } from './timeline-marks';
import { markColumns, shiftRange } from './timeline-scale';

const TIMELINE_ID = 'replay-timeline';
/** Pixels within which the pointer is on a mark, and within which a press is not yet a drag. */
const SNAP = 4;
/** Pixels of scrolling that double the time in view. */
const WHEEL_DOUBLING = 300;

export function focusTimeline(): void {
  document.getElementById(TIMELINE_ID)?.focus();
}

/** What is under the pointer. */
interface Spot {
  x: number;
  tick: number;
  /** Null off any mark. */
  lane: string | null;
  text: string;
}

function markAt(lane: DrawnLane, x: number): Spot | null {
  const [nearest] = lane.columns
    .filter((column) => Math.abs(column.x - x) <= SNAP)
    .sort((a, b) => Math.abs(a.x - x) - Math.abs(b.x - x));
  if (!nearest) return null;
  const tick = lane.ticks[nearest.place];
  const ms = lane.ms ? ` · ${formatValue(lane.ms[nearest.place], 'ms', 1)}` : '';
  const others = nearest.count > 1 ? `, and ${formatNumber(nearest.count - 1)} more` : '';
  return { x: nearest.x, tick, lane: lane.name, text: `${lane.label} · ${formatClock(tick)}${ms}${others}` };
}

function LaneNames({ player: { lanes, store, index } }: { player: ReplayPlayer }): ReactElement {
  const chosen = useStore(store, (state) => state.lane);
  const palette = usePalette();
  return (
    <div className="lane-names" style={{ paddingTop: RULER_HEIGHT, gridAutoRows: LANE_HEIGHT }}>
      {lanes.map(({ name, label, tone, definition }) => (
        <Definition key={name} text={definition} aroundControl>
          <button type="button" aria-pressed={name === chosen} onClick={() => store.setState({ lane: name })}>
            <Swatch color={palette[tone]} />
            <span className="grow truncate">{label}</span>
            <span className="numeric">{formatNumber(index.counts[name] ?? index.marks[name].length)}</span>
          </button>
        </Definition>
      ))}
    </div>
  );
}

/** It is moved on every frame, without React. */
function Playhead({ player }: { player: ReplayPlayer }): ReactElement {
  const line = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    function place(time: number): void {
      const [low, high] = player.store.getState().range;
      if (!line.current) return;
      line.current.hidden = time < low || time > high;
      line.current.style.left = `${(100 * (time - low)) / Math.max(1, high - low)}%`;
    }
    const subscriptions = [
      player.onFrame(({ tick, alpha }) => place(tick - 1 + alpha)),
      player.store.subscribe(({ tick, isPlaying }) => isPlaying || place(tick)),
    ];
    return () => {
      for (const unsubscribe of subscriptions) unsubscribe();
    };
  }, [player]);
  return <div ref={line} className="playhead" />;
}

export function Timeline({ player }: { player: ReplayPlayer }): ReactElement {
  const { store, index, lastTick } = player;
  const range = useStore(store, (state) => state.range);
  const tick = useStore(store, (state) => state.tick);
  const track = useRef<HTMLDivElement>(null);
  const pressedX = useRef<number | null>(null);
  const [width, setWidth] = useState(0);
  const [hover, setHover] = useState<Spot | null>(null);

  const lanes = useMemo(
    () =>
      player.lanes.map((lane): DrawnLane => {
        const [ticks, ms] = [index.marks[lane.name], lane.name === SLOW_LANE ? index.slowMs : undefined];
        return { ...lane, ticks, ms, columns: markColumns(ticks, range, width, ms) };
      }),
    [player, index, range, width],
  );

  useLayoutEffect(() => {
    const element = track.current;
    if (!element) return;
    const onWheel = (event: WheelEvent): void => {
      event.preventDefault();
      setHover(null);
      const box = element.getBoundingClientRect();
      const { range: shown } = store.getState();
      const ticksPerPixel = (shown[1] - shown[0]) / box.width;
      const sideways = event.shiftKey ? event.deltaX + event.deltaY : event.deltaX;
      if (event.shiftKey || Math.abs(sideways) > Math.abs(event.deltaY)) {
        store.setState({ range: shiftRange(shown, sideways * ticksPerPixel, lastTick) });
      } else {
        zoomTimeline(player, 2 ** (event.deltaY / WHEEL_DOUBLING), shown[0] + (event.clientX - box.x) * ticksPerPixel);
      }
    };
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(Math.floor(contentRect.width)));
    observer.observe(element);
    element.addEventListener('wheel', onWheel, { passive: false });
    return () => {
      observer.disconnect();
      element.removeEventListener('wheel', onWheel);
    };
  }, [player, store, lastTick]);

  function spotOf({ clientX, clientY, currentTarget }: PointerEvent, snaps: boolean): Spot {
    const box = currentTarget.getBoundingClientRect();
    const x = clamp(clientX - box.x, 0, width);
    const lane = snaps ? lanes[Math.floor((clientY - box.y - RULER_HEIGHT) / LANE_HEIGHT)] : undefined;
    const under = Math.round(range[0] + (x / width) * (range[1] - range[0]));
    return (lane && markAt(lane, x)) ?? { x, tick: under, lane: null, text: formatClock(under) };
  }

  function onPress(event: PointerEvent): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    pressedX.current = event.clientX;
    const spot = spotOf(event, true);
    if (spot.lane) store.setState({ lane: spot.lane });
    stopAt(player, spot.tick);
  }

  function onMove(event: PointerEvent): void {
    if (pressedX.current !== null && Math.abs(event.clientX - pressedX.current) > SNAP) pressedX.current = null;
    const isScrubbing = event.currentTarget.hasPointerCapture(event.pointerId) && pressedX.current === null;
    const spot = spotOf(event, !isScrubbing);
    setHover(spot);
    if (isScrubbing) player.seek(spot.tick);
  }

  return (
    <div className="timeline">
      <LaneNames player={player} />
      <div
        ref={track}
        id={TIMELINE_ID}
        className="timeline-track"
        role="slider"
        tabIndex={0}
        aria-label="Timeline"
        aria-valuemin={0}
        aria-valuemax={lastTick}
        aria-valuenow={tick}
        aria-valuetext={formatClock(tick)}
        data-on-mark={Boolean(hover?.lane)}
        onPointerDown={onPress}
        onPointerMove={onMove}
        onPointerLeave={() => setHover(null)}
      >
        {width > 0 && <TimelineMarks lanes={lanes} range={range} width={width} />}
        <Playhead player={player} />
        {hover && (
          <span
            className="timeline-hint glass numeric"
            style={{ left: hover.x, translate: `${(-100 * hover.x) / width}%` }}
          >
            {hover.text}
          </span>
        )}
      </div>
    </div>
  );
}
