// The detectors that `--detector NAME` adds. They see what a user's detector sees, and run without a process.
import type { Detector } from '../../../../types/plug-ins';
import type { ScorerInfo } from '../model/plug-in-info';
import { reachDetector } from './reach';

type BuiltInDetector = Pick<Detector, 'detect'> & { name: string; help: string };

export const BUILT_IN_DETECTORS: readonly BuiltInDetector[] = [reachDetector];

export function builtInDetector(name: string): BuiltInDetector | undefined {
  return BUILT_IN_DETECTORS.find((detector) => detector.name === name);
}

/** As a session's content lists it. */
export function builtInInfo({ name, help }: BuiltInDetector): ScorerInfo {
  return { name, help, params: {} };
}
