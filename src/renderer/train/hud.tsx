import type { ReactElement } from 'react';
import { formatNumber } from '../../core/analysis/format';
import { SIDES } from '../../core/scenery/tables';
import type { TrainHeader } from '../../core/scenery/train/content';
import type { TrainPlayback } from '../../core/scenery/train/playback';
import { Gauge } from '../run/gauge';
import { useRun } from '../stores/run';

export function Hud(): ReactElement | null {
  const readout = useRun((state) => state.readout);
  const session = useRun((state) => state.live?.session);
  if (!readout || session?.header.scenario !== 'train') return null;
  const { areas } = (session.header as TrainHeader).content.scenery;
  const names = SIDES.map((side) => areas[(session.playback as TrainPlayback).state.areas[side].to].name);
  return (
    <div className="hud glass numeric">
      <Gauge
        label="Distance"
        value={formatNumber(readout.distance)}
        unit="m"
        definition="How far the train has come."
      />
      <Gauge
        label="Speed"
        value={formatNumber(readout.pose.speed, 1)}
        unit="m/s"
        definition="That of the train, and of the nearest lanes."
      />
      <Gauge
        label="Area"
        value={[...new Set(names)].join(' | ')}
        unit=""
        definition="The area that new objects are taken from: the left's, then the right's if it differs."
      />
    </div>
  );
}
