import { type ReactElement, useMemo } from 'react';
import { useStore } from 'zustand';
import { formatValue } from '../../../core/analysis/format';
import { SLOW_LANE, slowLane } from '../../../core/session/replay/timeline';
import { Group } from '../../components/facts';
import { Field, Switch } from '../../components/fields';
import { Notice } from '../../components/notice';
import { scenarioUi } from '../../registry/scenario-uis';
import { stopAt } from './actions';
import { formatClock } from './clock-text';
import type { Picture } from './picture';
import type { ReplayPlayer } from './player';

const FREE_HELP =
  'Drag the view to turn, right-drag to slide, and scroll to zoom. It travels along the track. F frees it.';
const MAX_SLOW_MARKS = 4;

function Slowest({ player }: { player: ReplayPlayer }): ReactElement | null {
  const { marks, slowMs } = player.index;
  const slowest = useMemo(
    () => [...slowMs.keys()].sort((a, b) => slowMs[b] - slowMs[a]).slice(0, MAX_SLOW_MARKS),
    [slowMs],
  );
  if (slowest.length === 0) return null;
  const { label } = slowLane(player.header);
  return (
    <Group title={label}>
      <ul className="numeric" aria-label={label}>
        {slowest.map((place) => (
          <li key={place}>
            <button type="button" className="slow-moment" onClick={() => stopAt(player, marks[SLOW_LANE][place])}>
              {formatValue(slowMs[place], 'ms', 1)}{' '}
              <span className="muted">at {formatClock(marks[SLOW_LANE][place])}</span>
            </button>
          </li>
        ))}
      </ul>
    </Group>
  );
}

export function SideBar({ player, picture }: { player: ReplayPlayer; picture: Picture | null }): ReactElement {
  const { store } = player;
  const { Controls } = scenarioUi(player.header.scenario).replay;
  const isFree = useStore(store, (state) => state.orbit !== null);
  return (
    <aside className="side-bar" aria-label="Replay options">
      <div className="side-bar-scroll">
        {!player.index.hasEnd && (
          <div>
            <Notice tone="warning">This log has no end. It plays to {formatClock(player.lastTick)}.</Notice>
          </div>
        )}
        <fieldset disabled={!picture?.hasView}>
          <Group title="Camera and overlays">
            <Controls />
            <Field label="Free camera" help={FREE_HELP}>
              {(id) => <Switch id={id} checked={isFree} onChange={() => picture?.toggleFreeCamera()} />}
            </Field>
          </Group>
        </fieldset>
        <Slowest player={player} />
      </div>
    </aside>
  );
}
