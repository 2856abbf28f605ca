import { Clapperboard, MonitorOff } from 'lucide-react';
import { type ReactElement, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { useStore } from 'zustand';
import type { SessionKey } from '../../../bridge/calls/library';
import type { OpenedReplay } from '../../../bridge/calls/replay';
import { scenarioNamed } from '../../../core/registry/scenarios';
import { createReplay } from '../../../core/session/replay/replay';
import { Awaiting, useAnswer } from '../../components/answer';
import { EmptyState } from '../../components/empty-state';
import { Notice } from '../../components/notice';
import { bridge } from '../../host';
import { useNavigation } from '../../stores/navigation';
import { NoSession } from '../session-chooser';
import { createPicture, type Picture } from './picture';
import { createPlayer, type ReplayPlayer } from './player';
import { PlayheadDashboards, SessionDashboards } from './replay-dashboards';
import { ReplayTools } from './replay-tools';
import { onReplayKey } from './shortcuts';
import { SideBar } from './side-bar';
import { focusTimeline, Timeline } from './timeline';
import { Transport } from './transport';
import './replay.css';

/** It starts where the navigation says, and leaves its tick there for the way back. */
function usePlayer(key: SessionKey, opened: OpenedReplay): ReplayPlayer {
  const [player] = useState(() => {
    const replay = createReplay(scenarioNamed(opened.header.scenario), opened.header, opened.index, (span) =>
      bridge().call('readWindow', { key, span }),
    );
    const made = createPlayer(key, opened, replay);
    made.seek(useNavigation.getState().review.tick);
    return made;
  });

  useEffect(
    () => () => {
      player.dispose();
      const { review } = useNavigation.getState();
      const { tick } = player.store.getState();
      if (review.key === key) useNavigation.setState({ review: { ...review, tick } });
    },
    [player, key],
  );
  return player;
}

function Screen({ sessionKey, opened }: { sessionKey: SessionKey; opened: OpenedReplay }): ReactElement {
  const player = usePlayer(sessionKey, opened);
  const scope = useStore(player.store, (state) => state.dashboards);
  const error = useStore(player.store, (state) => state.error);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [picture, setPicture] = useState<Picture | null>(null);
  const lacksWebGl = picture?.hasView === false;

  useLayoutEffect(() => {
    if (!canvas.current) return;
    const made = createPicture(canvas.current, player);
    const onKey = (event: KeyboardEvent): void => onReplayKey(event, player, made);
    addEventListener('keydown', onKey);
    setPicture(made);
    // Unless the user is still going through the list of sessions by its arrow keys.
    if (!document.activeElement?.matches('select:not(:hover), [type=radio]:focus-visible')) focusTimeline();
    return () => {
      removeEventListener('keydown', onKey);
      made.dispose();
    };
  }, [player]);

  return (
    <div className="dashboard-grid replay" data-dashboards={scope}>
      <ReplayTools player={player} picture={picture} />
      <SideBar player={player} picture={picture} />
      <section className="stage" aria-label="Replay">
        <canvas ref={canvas} hidden={lacksWebGl} />
        {lacksWebGl && (
          <EmptyState icon={MonitorOff} title="No 3D view">
            WebGL 2 is not available here. The timeline and the dashboards work without it.
          </EmptyState>
        )}
        {error && <Notice tone="danger">{error}</Notice>}
      </section>
      <section className="replay-time" aria-label="Playback">
        <Transport player={player} />
        <Timeline player={player} />
      </section>
      {scope === 'playhead' && <PlayheadDashboards player={player} />}
      {scope === 'session' && <SessionDashboards player={player} />}
    </div>
  );
}

function OpenReplay({ sessionKey }: { sessionKey: SessionKey }): ReactElement {
  const answer = useAnswer('openReplay', { key: sessionKey });
  if (!answer.value) return <Awaiting answer={answer} />;
  if (answer.value.index.spans.length > 0) return <Screen sessionKey={sessionKey} opened={answer.value} />;
  return (
    <EmptyState icon={Clapperboard} title="Nothing to replay">
      This log was cut within its first second, before any pose was written. Choose another session.
    </EmptyState>
  );
}

export function ReplayView({ sessionKey }: { sessionKey: SessionKey | null }): ReactElement {
  return sessionKey === null ? <NoSession /> : <OpenReplay sessionKey={sessionKey} />;
}
