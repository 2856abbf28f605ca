// The user's hands on an orbiting camera.
import { isSpokenFor, type KeyRow } from '../../shell/shortcuts';
import { type Orbit, panOrbit, turnOrbit, zoomOrbit } from './orbit';

export type OrbitMove = (orbit: Orbit) => Orbit;

export const ORBIT_KEYS: KeyRow[] = [
  [['I', 'J', 'K', 'L'], 'Turn the camera (or drag)'],
  [['Shift', 'I', 'J', 'K', 'L'], 'Slide the camera (or right-drag)'],
  [['+', '−'], 'Zoom the camera (or scroll)'],
];

/** Rightward and upward. */
const DIRECTIONS: Record<string, [number, number]> = { i: [0, 1], j: [-1, 0], k: [0, -1], l: [1, 0] };
const ZOOMS: Record<string, number> = { '+': 1 / 1.15, '=': 1 / 1.15, '-': 1.15 };
/** Radians of turn, or share of the distance slid, for one key press. */
const KEY_STEP = 0.08;
/** Pixels of scrolling that double the distance. */
export const WHEEL_DOUBLING = 500;

function moveForKey({ key, shiftKey }: KeyboardEvent): OrbitMove | null {
  if (key in ZOOMS) return (orbit) => zoomOrbit(orbit, ZOOMS[key]);
  const direction = DIRECTIONS[key.toLowerCase()];
  if (!direction) return null;
  const [right, up] = direction.map((sign) => sign * KEY_STEP);
  return (orbit) => (shiftKey ? panOrbit(orbit, right, up) : turnOrbit(orbit, -right, up));
}

function moveForDrag({ movementX, movementY, buttons, shiftKey }: PointerEvent, height: number): OrbitMove {
  const [right, down] = [movementX / height, movementY / height];
  if (buttons === 1 && !shiftKey) return (orbit) => turnOrbit(orbit, Math.PI * right, Math.PI * down);
  return (orbit) => panOrbit(orbit, -right, down);
}

/** Listens to the mouse on `element` and to the keys anywhere. Returns a function that stops it. */
export function attachOrbitControls(element: HTMLElement, onMove: (move: OrbitMove) => void): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, passive: false };

  function onDrag(event: PointerEvent): void {
    const hasMoved = event.movementX !== 0 || event.movementY !== 0;
    if (hasMoved && element.hasPointerCapture(event.pointerId)) onMove(moveForDrag(event, element.clientHeight));
  }

  function onWheel(event: WheelEvent): void {
    event.preventDefault();
    onMove((orbit) => zoomOrbit(orbit, 2 ** (event.deltaY / WHEEL_DOUBLING)));
  }

  function onKey(event: KeyboardEvent): void {
    const move = event.defaultPrevented || isSpokenFor(event) ? null : moveForKey(event);
    if (!move) return;
    event.preventDefault();
    onMove(move);
  }

  element.addEventListener('pointerdown', (event) => element.setPointerCapture(event.pointerId), options);
  element.addEventListener('pointermove', onDrag, options);
  element.addEventListener('wheel', onWheel, options);
  element.addEventListener('contextmenu', (event) => event.preventDefault(), options);
  addEventListener('keydown', onKey, options);
  return () => listening.abort();
}
