// Helpers for GPU resources.
import { LineSegments, Mesh, type Object3D } from 'three';

/** three.js frees nothing when an object is merely removed. */
export function disposeTree(root: Object3D): void {
  root.removeFromParent();
  root.traverse((object) => {
    if (!(object instanceof Mesh || object instanceof LineSegments)) return;
    object.geometry.dispose();
    object.material.dispose();
  });
}

/** Runs `draw` with nothing hidden, so that every shader and buffer is made now and not in the middle of a run. */
export function withAllShown(root: Object3D, draw: () => void): void {
  const hidden: Object3D[] = [];
  root.traverse((object) => {
    if (!object.visible) hidden.push(object);
    object.visible = true;
  });
  draw();
  for (const object of hidden) object.visible = false;
}

/** Returns a test of whether any of its arguments differs, by identity, from those of the last call. */
export function changeDetector(): (...inputs: unknown[]) => boolean {
  let last: unknown[] | null = null;
  return (...inputs) => {
    const changed = last === null || inputs.some((input, i) => input !== last?.[i]);
    last = inputs;
    return changed;
  };
}
