// Every built-in detector. docs/development.md has the recipe for adding one.
import type { Detector } from './detector';
import { navmeshDetector } from './navmesh';
import { scanDetector } from './scan';

export const DETECTORS: readonly Detector[] = [
  scanDetector('aerial', 'rays'),
  scanDetector('aerial', 'overlap'),
  scanDetector('ground', 'rays'),
  scanDetector('ground', 'overlap'),
  navmeshDetector,
];
