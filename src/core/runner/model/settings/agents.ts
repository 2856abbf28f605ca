import { choiceSetting, flagSetting, numberSetting } from '../../../session/settings';

export const AGENT_SETTINGS = {
  scanner: {
    strategy: choiceSetting(['culled', 'exhaustive'], {
      label: 'Strategy',
      help: 'Cast only the rays that could hit something, or all of them. The findings are the same.',
      origin: 'outrider',
    }),
    segmentLength: numberSetting(
      10,
      { min: 1, max: 200, unit: 'm' },
      { label: 'Segment length', help: 'Length of track that one scan covers.', origin: 'paper' },
    ),
    rowGap: numberSetting(
      0.5,
      { min: 0.01, max: 100, unit: 'm' },
      { label: 'Row gap', help: 'Distance between rows of rays.', origin: 'paper' },
    ),
    xStep: numberSetting(
      0.05,
      { min: 0.005, max: 10, unit: 'm' },
      { label: 'Ray step', help: 'Distance between the rays of a row.', origin: 'paper' },
    ),
    width: numberSetting(
      2.15,
      { min: 0.1, max: 100, unit: 'm' },
      { label: 'Corridor width', help: 'Width of the scanned corridor.', origin: 'paper' },
    ),
    centerX: numberSetting(
      0,
      { min: -100, max: 100, unit: 'm' },
      { label: 'Corridor centre', help: 'Middle of the scanned corridor.', origin: 'released-build' },
    ),
    clearance: numberSetting(
      1.5,
      { min: 0.01, max: 100, unit: 'm' },
      { label: 'Clearance', help: 'Unbroken clear width that a row needs in order to pass.', origin: 'released-build' },
    ),
    sweepHeight: numberSetting(
      4,
      { min: 0.1, max: 100, unit: 'm' },
      { label: 'Sweep height', help: 'Height of the overlap box.', origin: 'released-build' },
    ),
  },
  aerial: {
    enabled: flagSetting(true, {
      label: 'Aerial agent',
      help: 'Whether the aerial agent flies and scans.',
      origin: 'outrider',
    }),
    removal: choiceSetting(['all-culprits', 'minimal', 'none'], {
      label: 'Removal',
      help: 'What the aerial agent destroys when it finds a segment blocked: every culprit, the fewest objects that open the corridor, or nothing.',
      origin: 'paper',
      live: true,
    }),
    removalDelay: numberSetting(
      50,
      { min: 1, max: 500, unit: 'ticks', integer: true },
      {
        label: 'Removal delay',
        help: 'A minimal removal takes effect this many ticks after the flag.',
        origin: 'outrider',
      },
    ),
    offset: numberSetting(
      200,
      { min: 0, max: 5000, unit: 'm' },
      { label: 'Look-ahead', help: 'How far ahead of the player its target lies.', origin: 'paper' },
    ),
    altitude: numberSetting(
      12,
      { min: 0, max: 200, unit: 'm' },
      { label: 'Altitude', help: 'Height at which it flies.', origin: 'released-build' },
    ),
    lateralOffset: numberSetting(
      0,
      { min: -100, max: 100, unit: 'm' },
      {
        label: 'Lateral offset',
        help: 'How far to the right of the player its target lies.',
        origin: 'released-build',
      },
    ),
    smoothTime: numberSetting(
      0.6,
      { min: 0.02, max: 10, unit: 's' },
      { label: 'Smoothing time', help: 'Time constant of its critically damped approach.', origin: 'released-build' },
    ),
    extraSpeed: numberSetting(
      5,
      { min: 0, max: 200, unit: 'm/s' },
      { label: 'Extra speed', help: 'How much faster than the player it may fly.', origin: 'released-build' },
    ),
    rayHeight: numberSetting(
      11,
      { min: 0.1, max: 200, unit: 'm' },
      { label: 'Ray height', help: 'Height from which its rays are cast.', origin: 'released-build' },
    ),
  },
  ground: {
    enabled: flagSetting(true, {
      label: 'Ground agent',
      help: 'Whether the ground agent walks and scans. Without it no navmesh is baked.',
      origin: 'outrider',
    }),
    lookAhead: numberSetting(
      300,
      { min: 0, max: 5000, unit: 'm' },
      { label: 'Look-ahead', help: 'How far ahead of the player its target lies.', origin: 'paper' },
    ),
    minSpeed: numberSetting(
      10,
      { min: 0, max: 200, unit: 'm/s' },
      { label: 'Least speed', help: 'It keeps pace with at least this speed.', origin: 'paper' },
    ),
    extraSpeed: numberSetting(
      4,
      { min: 0, max: 200, unit: 'm/s' },
      { label: 'Extra speed', help: 'How much faster than that pace it may walk.', origin: 'released-build' },
    ),
    stuckTime: numberSetting(
      1,
      { min: 0.02, max: 60, unit: 's' },
      { label: 'Stuck time', help: 'Time without progress before it recovers.', origin: 'released-build' },
    ),
    recoveryStep: numberSetting(
      2,
      { min: 0.1, max: 100, unit: 'm' },
      { label: 'Recovery step', help: 'How far forward a recovery moves it.', origin: 'released-build' },
    ),
    cooldown: numberSetting(
      2,
      { min: 0, max: 60, unit: 's' },
      { label: 'Cooldown', help: 'Least time between two recoveries.', origin: 'released-build' },
    ),
    rayHeight: numberSetting(
      2,
      { min: 0.1, max: 200, unit: 'm' },
      { label: 'Ray height', help: 'Height from which its rays are cast.', origin: 'outrider' },
    ),
  },
  oracle: {
    enabled: flagSetting(true, {
      label: 'Oracle',
      help: 'Whether each stretch is judged passable or impassable, and the detectors scored. It never changes the run.',
      origin: 'outrider',
    }),
  },
  difficulty: {
    enabled: flagSetting(false, {
      label: 'Measure difficulty',
      help: 'Whether each passable stretch gets a timing window and a success rate. It needs the oracle, and never changes the run.',
      origin: 'outrider',
    }),
    timingError: numberSetting(
      0.04,
      { min: 0, max: 0.5, unit: 's', step: 0.005 },
      { label: 'Timing error', help: 'Standard deviation of the error in each key change.', origin: 'outrider' },
    ),
  },
};
