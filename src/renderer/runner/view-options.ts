import { create } from 'zustand';
import { readSetting } from '../../core/session/config';
import type { SessionPlan } from '../../core/session/header';
import { nextInTurn } from '../components/next-in-turn';
import type { CameraMode, Overlays } from '../scene/runner/frame';
import { useDraft } from '../stores/draft';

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

/** The agents flag every raised floor, so on a platforming track their overlays would cover the whole view. */
function overlaysFor({ config }: SessionPlan): Overlays {
  const isShown = readSetting(config, 'terrain.generator') !== 'platforming';
  return { rays: isShown, sweepBox: isShown, navmesh: false, culprits: isShown };
}

export const useViewOptions = create<ViewOptions>(() => ({
  camera: 'chase',
  looksAtRecord: false,
  overlays: overlaysFor(useDraft.getState().plan),
}));

useDraft.subscribe(({ plan }, before) => {
  const overlays = overlaysFor(plan);
  if (overlays.rays !== overlaysFor(before.plan).rays) useViewOptions.setState({ overlays });
});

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
