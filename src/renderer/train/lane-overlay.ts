// The debug overlay: every lane from above, each scaled to its own length, with the way ahead to the right.
import { PALETTES } from '../../core/analysis/chart';
import { clamp } from '../../core/math/portable';
import { odometerAt } from '../../core/scenery/events';
import { type Lane, layoutOf } from '../../core/scenery/layout';
import type { LaneState } from '../../core/scenery/playback';
import type { TrainFrame } from '../scene/train/frame';

/** In CSS pixels. */
const [WIDTH, ROW, HEAD, LABEL, STATUS] = [340, 11, 20, 26, 58];
const TRACK = WIDTH - LABEL - STATUS;
const TONES = PALETTES.dark;
const HIGHLIGHT = '#ff2f6d';

interface LaneOverlay {
  /** Null hides it. */
  draw(frame: TrainFrame | null): void;
  dispose(): void;
}

/** A lane is busy while something queued must wait for room, or its last object is still on its way in. */
function isBusy({ queued }: LaneState, lane: Lane, farthestAhead: number): boolean {
  return queued > 0 || farthestAhead > lane.ahead;
}

function drawLane(context: CanvasRenderingContext2D, frame: TrainFrame, index: number): void {
  const { lanes, meshOf } = layoutOf(frame.tables);
  const [lane, state, y] = [lanes[index], frame.state.lanes[index], HEAD + index * ROW];
  const odometer = odometerAt(frame.state.pace, index, frame.travel);
  const xOf = (ahead: number): number =>
    LABEL + TRACK * clamp((ahead + lane.behind) / (lane.ahead + lane.behind), 0, 1);
  context.fillStyle = TONES.grid;
  context.fillRect(LABEL, y, TRACK, ROW - 2);
  let farthestAhead = -Infinity;
  for (const [object, position] of state.objects) {
    const ends = meshOf[object].along.map((end) => position - odometer + (lane.id < 0 ? -end : end));
    farthestAhead = Math.max(...ends);
    const [from, to] = [xOf(Math.min(...ends)), xOf(farthestAhead)];
    context.fillStyle = frame.highlighted.includes(object) ? HIGHLIGHT : TONES.primary;
    context.fillRect(from, y + 1, Math.max(1, to - from), ROW - 4);
  }
  context.fillStyle = TONES.ink;
  context.fillRect(xOf(0), y - 1, 1, ROW);
  context.fillText(lane.id === 0 ? '0' : `${lane.id < 0 ? 'L' : 'R'}${lane.number}`, 6, y + ROW - 3);
  const busy = isBusy(state, lane, farthestAhead);
  context.fillStyle = busy ? TONES.ground : TONES.player;
  context.fillText(busy ? `busy +${state.queued}` : 'free', LABEL + TRACK + 6, y + ROW - 3);
}

/** Adds its own canvas on top of the stage's. */
export function createLaneOverlay(stageCanvas: HTMLCanvasElement): LaneOverlay {
  const canvas = Object.assign(document.createElement('canvas'), {
    className: 'lane-overlay glass',
    role: 'img',
    ariaLabel: 'The lanes from above',
    hidden: true,
  });
  stageCanvas.after(canvas);
  return {
    draw(frame) {
      canvas.hidden = frame === null;
      const context = frame && canvas.getContext('2d');
      if (!frame || !context) return;
      const height = HEAD + ROW * frame.state.lanes.length + 4;
      const [across, down] = [WIDTH, height].map((size) => Math.round(size * devicePixelRatio));
      if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
      context.reset();
      context.scale(devicePixelRatio, devicePixelRatio);
      context.font = '9px "Inter Variable", sans-serif';
      context.fillStyle = TONES.ink;
      context.fillText('Lanes from above; objects enter on the right', 6, 13);
      context.fillText('+ queued', LABEL + TRACK + 6, 13);
      for (let index = 0; index < frame.state.lanes.length; index++) drawLane(context, frame, index);
    },
    dispose: () => canvas.remove(),
  };
}
