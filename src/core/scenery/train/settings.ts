import { z } from 'zod';
import {
  choiceSetting,
  flagSetting,
  namesSetting,
  numberSetting,
  type Setting,
  type ValuesOf,
  valueSetting,
} from '../../session/settings';
import { parallaxSettings } from '../parallax';
import { TOP_SPEED } from '../scenery-tables';

const origin = 'outrider';

function areaSetting(label: string, help: string): Setting<string> {
  return valueSetting('', z.string(), { label, help, origin, expected: "an area's name, or nothing" });
}

export const TRAIN_SETTINGS = {
  train: {
    running: flagSetting(true, {
      label: 'Running',
      help: 'Off brings the train to a stop, or starts the session with it standing.',
      origin,
      live: true,
    }),
    speed: numberSetting(
      50,
      { min: 1, max: TOP_SPEED, unit: 'm/s' },
      {
        label: 'Speed',
        help: 'The speed that the train eases to. An area with a speed of its own takes over until this is next changed.',
        origin,
        live: true,
      },
    ),
    acceleration: numberSetting(
      10,
      { min: 0.1, max: 1000, unit: 'm/s²' },
      { label: 'Acceleration', help: 'The most by which speed changes in a second.', origin, live: true },
    ),
  },
  route: {
    areas: namesSetting([], {
      label: 'Areas',
      help: 'The areas to pass through, in order and then round again. Empty is all those of the areas table.',
      origin,
    }),
    trigger: choiceSetting(['distance', 'time', 'button'], {
      label: 'Change area by',
      help: "What brings on the route's next area. The window's buttons work whichever is chosen.",
      origin,
      live: true,
    }),
    distance: numberSetting(
      3000,
      { min: 50, max: 1_000_000, unit: 'm' },
      { label: 'Area length', help: 'Distance between changes, with the distance trigger.', origin, live: true },
    ),
    duration: numberSetting(
      60,
      { min: 1, max: 86_400, unit: 's' },
      { label: 'Area time', help: 'Time between changes, with the time trigger.', origin, live: true },
    ),
    startArea: areaSetting('Start area', "The area that the session blends to at once. Empty is the route's first."),
    fillArea: areaSetting(
      'Fill area',
      'The area that fills the lanes before the first frame. Empty is the start area.',
    ),
  },
  scenery: parallaxSettings(0.4, true),
};

export type TrainConfig = { scenario: 'train' } & ValuesOf<typeof TRAIN_SETTINGS>;
