// Mouse and keyboard control of an `Orbit`. three's OrbitControls moves a stand-in camera, which is then read back.
import { MOUSE, PerspectiveCamera } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { isHandledElsewhere, type KeyRow } from '../../keyboard/shortcuts';
import { MAX_DISTANCE, MIN_DISTANCE, type Orbit, orbitOf, shotOf } from './orbit';
import { toView } from './view-space';

export type OrbitMove = (orbit: Orbit) => Orbit;

export const ORBIT_KEYS: KeyRow[] = [
  [['I', 'J', 'K', 'L'], 'Turn the camera (or drag)'],
  [['Shift', 'I', 'J', 'K', 'L'], 'Slide the camera (or right-drag)'],
  [['+', '−'], 'Zoom the camera (or scroll)'],
];

/** Rightward and upward. */
const DIRECTIONS: Record<string, [number, number]> = { i: [0, 1], j: [-1, 0], k: [0, -1], l: [1, 0] };
const ZOOMS: Record<string, number> = { '+': 1 / 1.15, '=': 1 / 1.15, '-': 1.15 };
/** One key press turns this many radians, or slides this share of the view's height. */
const KEY_STEP = 0.08;
/** Pixels of scrolling that double the distance. */
export const WHEEL_DOUBLING = 500;

const OPTIONS = {
  minDistance: MIN_DISTANCE,
  maxDistance: MAX_DISTANCE,
  // The camera stays above its target, and short of straight down.
  minPolarAngle: 0.02,
  maxPolarAngle: 1.55,
  screenSpacePanning: false,
  mouseButtons: { LEFT: MOUSE.ROTATE, MIDDLE: MOUSE.PAN, RIGHT: MOUSE.PAN },
  rotateSpeed: 0.5,
  // At speed 1, 100 pixels scale the distance by 0.95.
  zoomSpeed: -100 / (WHEEL_DOUBLING * Math.log2(0.95)),
} satisfies Partial<OrbitControls>;

/** Each gesture starts from `current`, and is ignored if that is null. Returns a function that stops listening. */
export function attachOrbitControls(
  element: HTMLElement,
  current: () => Orbit | null,
  onChange: (orbit: Orbit) => void,
): () => void {
  const camera = new PerspectiveCamera();
  const controls = Object.assign(new OrbitControls(camera, element), OPTIONS);
  let isLoaded = false;

  function load(): void {
    const orbit = current();
    isLoaded = false;
    if (!orbit) return;
    const { eye, target } = shotOf(orbit);
    toView(camera.position, ...eye, 0);
    toView(controls.target, ...target, 0);
    controls.update();
    camera.updateMatrix();
    isLoaded = true;
  }

  function report(): void {
    const [eye, target] = [camera.position, controls.target].map(({ x, y, z }): Orbit['target'] => [x, y, -z]);
    if (isLoaded) onChange(orbitOf({ eye, target }));
  }

  // OrbitControls' own keys cannot zoom, and would also fire in text fields.
  function onKey(event: KeyboardEvent): void {
    const [zoom, direction] = [ZOOMS[event.key], DIRECTIONS[event.key.toLowerCase()]];
    if (!(zoom || direction) || event.defaultPrevented || isHandledElsewhere(event)) return;
    event.preventDefault();
    load();
    const [right, up] = direction?.map((sign) => sign * KEY_STEP) ?? [];
    if (zoom) controls.dollyIn(zoom);
    else if (event.shiftKey) controls.pan(-right * element.clientHeight, up * element.clientHeight);
    else if (right) controls.rotateLeft(-right);
    else controls.rotateUp(up);
  }

  controls.addEventListener('start', load);
  controls.addEventListener('change', report);
  addEventListener('keydown', onKey);
  return () => {
    removeEventListener('keydown', onKey);
    controls.dispose();
  };
}
