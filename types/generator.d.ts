// The interface of an Outrider generator: a JavaScript module whose default export is a `Generator`.
// Lengths are in metres. +z is forward, +y is up, +x is the player's right, and the ground's top is y = 0.

export type Vec3 = [x: number, y: number, z: number];
export type Interval = [low: number, high: number];

/** What generators, detectors and metrics all declare. */
export interface PlugIn<Params> {
  /** The version of this interface that it was written for. Left out, it is 1. */
  apiVersion?: 1;
  /** What reports call it. Left out, it is the file's name. */
  name?: string;
  params?: { [Name in keyof Params]: Param };
  /** Data files or folders that it reads, relative to its own folder. Its hash covers them. */
  files?: string[];
}

/** Each parameter becomes the setting `generator.params.NAME`. */
export interface Generator<Params = Record<string, number | boolean | string>> extends PlugIn<Params> {
  /** Called once for each tile, in order, from tile 1 on. Tile 0 is bare ground for the player to start on. */
  generate(tile: Tile, random: Random, params: Params): TileContent | Promise<TileContent>;
}

export type Param = NumberParam | FlagParam | ChoiceParam;

interface ParamText {
  label?: string;
  help?: string;
}

export interface NumberParam extends ParamText {
  default: number;
  min: number;
  max: number;
  /** Allows whole numbers only. */
  integer?: boolean;
  /** The slider's step. It does not limit what may be typed or swept. */
  step?: number;
  unit?: string;
}

export interface FlagParam extends ParamText {
  default: boolean;
}

export interface ChoiceParam extends ParamText {
  default: string;
  choices: string[];
}

export interface Tile {
  index: number;
  /** Distances from the start of the track, as every z is. */
  zStart: number;
  zEnd: number;
  /** The left and right edges of the ground. */
  x: Interval;
  /** The left and right edges of the strip that the agents scan. */
  corridor: Interval;
  theme: string;
  /** The catalogue's prefabs for this theme. */
  prefabs: Prefab[];
}

export interface Prefab {
  /** Give it as an obstacle's `shape`. */
  name: string;
  /** Width, height and depth. */
  size: Vec3;
  /** The height of its centre when it stands, sinks or hovers as the catalogue says. */
  y: number;
  /** Degrees by which the catalogue lets it be turned either way. */
  yawRange: number;
}

/** A stream that depends on the session's seed and the tile's index alone. */
export interface Random {
  /** From 0 up to, but not including, 1. */
  (): number;
  between(low: number, high: number): number;
  /** A whole number from `low` to `high`, both included. */
  int(low: number, high: number): number;
  pick<T>(items: readonly T[]): T;
}

export interface TileContent {
  obstacles?: Obstacle[];
  /** Holes in the tile's ground, which is otherwise whole. */
  gaps?: Gap[];
}

export interface Obstacle {
  /** What records call it. Left out, it is the shape's name. */
  name?: string;
  /** `box` (the default), `sphere`, `cylinder`, `cone`, `wedge` (a ramp that rises toward +z), or a prefab of any theme. */
  shape?: string;
  /** The centre of its bounding box. */
  position: Vec3;
  /** Full width, height and depth, before it is turned. A prefab without one keeps its own size. */
  size?: Vec3;
  /** Degrees; a positive yaw turns +z toward +x. */
  yaw?: number;
  /** Degrees. Roll is applied first and raises the +x side, then pitch, which raises the +z end, then yaw. */
  pitch?: number;
  roll?: number;
  /** Any touch ends the attempt, as a fall does. */
  hazard?: boolean;
}

export interface Gap {
  z: Interval;
  /** Left out, the gap crosses the whole track. */
  x?: Interval;
}
