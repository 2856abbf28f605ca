import { choiceSetting, flagSetting, namesSetting, numberSetting, rangeSetting } from '../../../session/settings';

export const WORLD_SETTINGS = {
  terrain: {
    generator: choiceSetting(['spawner', 'platforming'], {
      label: 'Built-in generator',
      help: 'What fills the tiles, unless a course or your own generator is given.',
      origin: 'outrider',
    }),
    tileLength: numberSetting(
      96,
      { min: 10, max: 1000, unit: 'm' },
      { label: 'Tile length', help: 'Length of one ground tile.', origin: 'paper' },
    ),
    xRange: rangeSetting(
      [-9.14, 12.36],
      { min: -100, max: 100, unit: 'm' },
      { label: 'Track edges', help: 'Left and right edges of the ground.', origin: 'released-build' },
    ),
    speedCoupling: numberSetting(
      0.01,
      { min: 0, max: 1, unit: 's²/m' },
      {
        label: 'Speed coupling',
        help: 'How much each m/s of speed shortens the interval between tiles.',
        origin: 'paper',
      },
    ),
    minInterval: numberSetting(
      0.1,
      { min: 0.02, max: 60, unit: 's' },
      { label: 'Least interval', help: 'Shortest time between two tiles.', origin: 'released-build' },
    ),
    maxInterval: numberSetting(
      1,
      { min: 0.02, max: 60, unit: 's' },
      {
        label: 'Greatest interval',
        help: 'Time between two tiles when the player stands still.',
        origin: 'released-build',
      },
    ),
    maxAhead: numberSetting(
      1000,
      { min: 10, max: 10000, unit: 'm' },
      {
        label: 'Farthest tile',
        help: 'No tile is added while the last starts farther ahead than this.',
        origin: 'released-build',
      },
    ),
    keepBehind: numberSetting(
      400,
      { min: 0, max: 10000, unit: 'm' },
      {
        label: 'Keep tiles behind',
        help: 'A tile is marked for destruction once the player is this far past it.',
        origin: 'paper',
      },
    ),
    destroyDelay: numberSetting(
      5,
      { min: 0, max: 600, unit: 's' },
      { label: 'Destroy delay', help: 'Time from marking a tile to destroying it.', origin: 'paper' },
    ),
    themeLength: numberSetting(
      1000,
      { min: 10, max: 1000000, unit: 'm' },
      { label: 'Theme length', help: 'Distance between changes of theme.', origin: 'released-build' },
    ),
    themes: namesSetting([], {
      label: 'Themes',
      help: 'Themes to shuffle, none repeated until all are used. An empty list means all.',
      origin: 'released-build',
    }),
  },
  spawner: {
    density: numberSetting(
      25,
      { min: 0, max: 100, unit: '%' },
      {
        label: 'Spawn density',
        help: 'The quota of each band, as a share of its cells.',
        origin: 'released-build',
        live: true,
      },
    ),
    quota: choiceSetting(['objects', 'marked-cells'], {
      label: 'Quota rule',
      help: 'What the quota counts: objects placed, as the paper says, or cells marked, as its Unity build does.',
      origin: 'paper',
    }),
    bands: numberSetting(
      1,
      { min: 1, max: 50, unit: '', integer: true },
      { label: 'Bands', help: 'Evenly spaced rows of objects on each tile.', origin: 'outrider' },
    ),
    xRange: rangeSetting(
      [-7.1, 10.55],
      { min: -100, max: 100, unit: 'm' },
      { label: 'Spawn range', help: 'Left and right ends of the row of cells.', origin: 'paper' },
    ),
    clearHalfWidth: numberSetting(
      2,
      { min: 0, max: 100, unit: 'm' },
      { label: 'Clear half-width', help: 'No object is centred closer than this to x = 0.', origin: 'paper' },
    ),
    zJitter: numberSetting(
      5,
      { min: 0, max: 100, unit: 'm' },
      {
        label: 'Jitter',
        help: 'Greatest offset of an object from its band, along the track.',
        origin: 'released-build',
      },
    ),
    keepBehind: numberSetting(
      50,
      { min: 0, max: 10000, unit: 'm' },
      {
        label: 'Keep objects behind',
        help: 'An object is destroyed once the player is this far past it.',
        origin: 'paper',
      },
    ),
  },
  faults: {
    rate: numberSetting(
      0,
      { min: 0, max: 100, unit: '%' },
      {
        label: 'Fault rate',
        help: 'The share of generated tiles that get a deliberate defect. A course gets none.',
        origin: 'outrider',
      },
    ),
    kinds: namesSetting([], {
      label: 'Fault kinds',
      help: 'Some of pit, wall, hurdle, door, overhang and pane. An empty list means all.',
      origin: 'outrider',
    }),
    borderline: flagSetting(false, {
      label: 'Borderline faults',
      help: 'A third of the faults get a size near the limit of the default player, such as a hurdle of 1.6 to 2.3 m or a pit of 10 to 13 m.',
      origin: 'outrider',
    }),
  },
  navigation: {
    ahead: numberSetting(
      600,
      { min: 20, max: 5000, unit: 'm' },
      { label: 'Window ahead', help: 'The navmesh reaches this far ahead of the player.', origin: 'paper' },
    ),
    behind: numberSetting(
      50,
      { min: 0, max: 5000, unit: 'm' },
      { label: 'Window behind', help: 'The navmesh reaches this far behind the player.', origin: 'paper' },
    ),
    cellSize: numberSetting(
      1 / 6,
      { min: 0.05, max: 1, unit: 'm' },
      {
        label: 'Cell size',
        help: 'Width of a voxel. Larger cells close gaps that the player fits through.',
        origin: 'outrider',
      },
    ),
    climb: numberSetting(
      0.4,
      { min: 0, max: 5, unit: 'm' },
      { label: 'Climb', help: 'Highest step that counts as walkable.', origin: 'outrider' },
    ),
    slope: numberSetting(
      45,
      { min: 1, max: 85, unit: '°' },
      { label: 'Slope', help: 'Steepest surface that counts as walkable.', origin: 'outrider' },
    ),
    bakeDelay: numberSetting(
      25,
      { min: 1, max: 500, unit: 'ticks', integer: true },
      { label: 'Bake delay', help: 'A bake takes effect this many ticks after it starts.', origin: 'outrider' },
    ),
    rebake: choiceSetting(['incremental', 'window'], {
      label: 'Re-bake',
      help: 'Bake only what changed, or the whole window each time. The findings are the same.',
      origin: 'outrider',
    }),
  },
};
