// Finds detectors in the list: by kind, by name, or by the session that they watched.
import type { SessionHeader } from '../../session/header';
import { type Agent, PAPER_DETECTORS, type PaperDetector } from '../model/events';
import type { AgentDetector, ContentDetector, Detector } from './detector';
import { DETECTORS } from './list';

export const DETECTOR_NAMES = DETECTORS.map(({ name }) => name);
export const AGENT_DETECTORS = DETECTORS.filter((detector) => 'agent' in detector);

export function detectorNamed(name: string): Detector | undefined {
  return DETECTORS.find((detector) => detector.name === name);
}

export function agentOf(name: PaperDetector): Agent {
  return (detectorNamed(name) as AgentDetector).agent;
}

/** A header without the list is from the first release, which had the paper's five. */
function namesIn(header: SessionHeader): readonly string[] {
  return header.detectors ?? PAPER_DETECTORS;
}

export function contentDetectorsOf(header: SessionHeader): ContentDetector[] {
  return DETECTORS.filter((detector) => 'detect' in detector).filter(({ name }) => namesIn(header).includes(name));
}

/** Those that watched the session, but that this version does not have. */
export function missingDetectorsOf(header: SessionHeader): string[] {
  return namesIn(header).filter((name) => !detectorNamed(name));
}
