import type { ReactElement } from 'react';
import { SIDES } from '../../core/scenery/scenery-tables';
import type { TrainHeader } from '../../core/scenery/train/content';
import type { TrainPlayback } from '../../core/scenery/train/playback';
import { Gauge, Gauges } from '../scenario/gauges';
import { useRun } from '../stores/run';

const DEFINITIONS = {
  distance: 'How far the train has come.',
  speed: 'The speed of the train and of the nearest lanes.',
};

export function Hud(): ReactElement | null {
  const readout = useRun((state) => state.readout);
  const session = useRun((state) => state.live?.session);
  if (!readout || !session) return null;
  const { areas } = (session.header as TrainHeader).content.scenery;
  const names = SIDES.map((side) => areas[(session.playback as TrainPlayback).state.areas[side].to].name);
  return (
    <Gauges readout={readout} definitions={DEFINITIONS}>
      <Gauge
        label="Area"
        value={[...new Set(names)].join(' | ')}
        unit=""
        definition="The area that new objects are taken from. If the sides differ, the left comes first."
      />
    </Gauges>
  );
}
