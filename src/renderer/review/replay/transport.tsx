import {
  ChevronFirst,
  ChevronLast,
  Minus,
  Pause,
  Play,
  Plus,
  Repeat,
  StepBack,
  StepForward,
  ZoomIn,
  ZoomOut,
} from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';
import { useStore } from 'zustand';
import { formatNumber } from '../../../core/analysis/format';
import { IconButton } from '../../components/button';
import { CheckedInput } from '../../components/fields';
import { changeSpeed, goToMark, step, toggleLoop, togglePlay, zoomTimeline } from './actions';
import { formatClock, parseClock, parseDistance, parseTick } from './clock-text';
import type { ReplayPlayer } from './player';
import { GO_TO_FIELDS } from './shortcuts';
import { focusTimeline } from './timeline';

/** A click leaves the focus where it was, so that Space still plays. */
function Key(props: ComponentProps<typeof IconButton>): ReactElement {
  return <IconButton data-repeats onMouseDown={(event) => event.preventDefault()} {...props} />;
}

/** Each shows where the playhead is, and moves it to what is typed. */
function GoTo({ player }: { player: ReplayPlayer }): ReactElement {
  const { store, lastTick, index } = player;
  const tick = useStore(store, (state) => state.tick);
  const position = useStore(store, (state) => state.position);
  const farthest = index.reach.metres[index.reach.metres.length - 1];
  const typing: Partial<ComponentProps<typeof CheckedInput>> = {
    onFocus({ currentTarget }) {
      player.setPlaying(false);
      currentTarget.select();
    },
    onKeyUp({ key, currentTarget }) {
      if ((key === 'Enter' || key === 'Escape') && currentTarget.ariaInvalid !== 'true') focusTimeline();
    },
  };
  return (
    <div className="go-to row numeric">
      <CheckedInput
        {...typing}
        aria-label="Time"
        title={`Session time, up to ${formatClock(lastTick)}`}
        value={formatClock(tick)}
        onCommit={(text) => player.seek(parseClock(text, lastTick))}
      />
      <CheckedInput
        {...typing}
        id={GO_TO_FIELDS.tick}
        aria-label="Tick"
        title={`Ticks of 0.02 s, up to ${formatNumber(lastTick)}`}
        unit="tick"
        value={formatNumber(tick)}
        onCommit={(text) => player.seek(parseTick(text, lastTick))}
      />
      <CheckedInput
        {...typing}
        id={GO_TO_FIELDS.distance}
        aria-label="Distance"
        title="Along the track. Typing one goes to the tick at which it was first reached."
        unit="m"
        value={position === null ? '' : formatNumber(position, 1)}
        onCommit={(text) => player.seekDistance(parseDistance(text, farthest))}
      />
    </div>
  );
}

export function Transport({ player }: { player: ReplayPlayer }): ReactElement {
  const isPlaying = useStore(player.store, (state) => state.isPlaying);
  const speed = useStore(player.store, (state) => state.speed);
  const loops = useStore(player.store, (state) => state.loops);
  return (
    <div className="transport row">
      <div>
        <Key icon={ChevronFirst} label="Previous mark" onClick={() => goToMark(player, -1)} />
        <Key icon={StepBack} label="Back a tick" onClick={() => step(player, -1)} />
        <Key
          variant="primary"
          data-repeats={undefined}
          icon={isPlaying ? Pause : Play}
          label={isPlaying ? 'Pause the replay' : 'Play'}
          onClick={() => togglePlay(player)}
        />
        <Key icon={StepForward} label="Forward a tick" onClick={() => step(player, 1)} />
        <Key icon={ChevronLast} label="Next mark" onClick={() => goToMark(player, 1)} />
      </div>
      <div>
        <Key icon={Minus} label="Slower" onClick={() => changeSpeed(player, -1)} />
        <output className="numeric" aria-label="Speed" title="Seconds of the session played in a second">
          {speed}×
        </output>
        <Key icon={Plus} label="Faster" onClick={() => changeSpeed(player, 1)} />
        <Key
          icon={Repeat}
          label="Loop what the timeline shows"
          aria-pressed={loops}
          onClick={() => toggleLoop(player)}
        />
      </div>
      <GoTo player={player} />
      <div>
        <Key icon={ZoomOut} label="Zoom the timeline out" onClick={() => zoomTimeline(player, 2)} />
        <Key icon={ZoomIn} label="Zoom the timeline in" onClick={() => zoomTimeline(player, 0.5)} />
      </div>
    </div>
  );
}
