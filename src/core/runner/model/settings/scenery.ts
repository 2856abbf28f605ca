import { parallaxSettings } from '../../../scenery/parallax';
import { flagSetting } from '../../../session/settings';

/** None is live: a live change is an input, and would enter the runner's digest. */
export const SCENERY_SETTINGS = {
  scenery: {
    enabled: flagSetting(true, {
      label: 'Dress the track',
      help: 'Dresses both sides of the track to match its theme. It has no colliders, and changes no result.',
      origin: 'outrider',
    }),
    ...parallaxSettings(0, false),
  },
};
