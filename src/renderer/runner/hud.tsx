import type { ReactElement } from 'react';
import { formatNumber } from '../../core/analysis/format';
import type { RunnerPlayback } from '../../core/runner/model/playback';
import type { RunnerConfig } from '../../core/runner/model/settings';
import { Gauge, Gauges } from '../scenario/gauges';
import { useDraft } from '../stores/draft';
import { useRun } from '../stores/run';

const DEFINITIONS = {
  distance: 'The farthest that the player has come. It is the score.',
  speed: 'Forward speed, measured from positions.',
};

export function Hud(): ReactElement | null {
  const readout = useRun((state) => state.readout);
  const respawns = useRun(({ live }) => (live?.session.playback as RunnerPlayback | undefined)?.state.respawnsLeft);
  const isRunning = useRun((state) => state.phase === 'running');
  const isPlayed = useDraft((state) => (state.plan.config as RunnerConfig).player.driver === 'keyboard');
  if (!readout) return null;
  return (
    <>
      <Gauges readout={readout} definitions={DEFINITIONS}>
        <Gauge
          label="Time"
          value={formatNumber(readout.seconds, 1)}
          unit="s"
          definition="Simulated time. It stands still while the session is paused."
        />
        {isPlayed && (
          <Gauge
            label="Respawns"
            value={formatNumber(respawns ?? null)}
            unit="left"
            definition="The fall after the last respawn ends the game."
          />
        )}
      </Gauges>
      {isPlayed && isRunning && (
        <p className="hud-keys glass">
          <kbd>W</kbd> run <kbd>A</kbd> <kbd>D</kbd> steer <kbd>Space</kbd> jump <kbd>K</kbd> skip ahead
        </p>
      )}
    </>
  );
}
