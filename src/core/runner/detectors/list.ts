// The paper's five detectors, which the agents run during the simulation.
import type { Agent, PaperDetector } from '../model/events';
import type { AgentDetector } from './detector';
import { navmeshDetector } from './navmesh';
import { scanDetector } from './scan';

export const AGENT_DETECTORS: readonly AgentDetector[] = [
  scanDetector('aerial', 'rays'),
  scanDetector('aerial', 'overlap'),
  scanDetector('ground', 'rays'),
  scanDetector('ground', 'overlap'),
  navmeshDetector,
];

export function detectorNamed(name: string): AgentDetector | undefined {
  return AGENT_DETECTORS.find((detector) => detector.name === name);
}

export function agentOf(name: PaperDetector): Agent {
  return (detectorNamed(name) as AgentDetector).agent;
}
