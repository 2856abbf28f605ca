import { create } from 'zustand';
import { nextInTurn } from '../components/next-in-turn';
import type { CameraMode, Overlays } from '../scene/runner/frame';

export type ChosenCamera = Exclude<CameraMode, 'record'>;

export const CAMERAS: { value: ChosenCamera; label: string }[] = [
  { value: 'chase', label: 'Chase' },
  { value: 'overhead', label: 'Top' },
  { value: 'aerial', label: 'Aerial' },
  { value: 'ground', label: 'Ground' },
];

interface ViewOptions {
  camera: ChosenCamera;
  /** While a record is selected, the camera turns to it. */
  looksAtRecord: boolean;
  overlays: Overlays;
}

export const useViewOptions = create<ViewOptions>(() => ({
  camera: 'chase',
  looksAtRecord: false,
  overlays: { rays: true, sweepBox: true, navmesh: false, culprits: true },
}));

export function chooseCamera(camera: ChosenCamera): void {
  useViewOptions.setState({ camera, looksAtRecord: false });
}

export function nextCamera(): void {
  const cameras = CAMERAS.map(({ value }) => value);
  chooseCamera(nextInTurn(cameras, useViewOptions.getState().camera));
}

export function showOverlay(name: keyof Overlays, isShown: boolean): void {
  useViewOptions.setState(({ overlays }) => ({ overlays: { ...overlays, [name]: isShown } }));
}
