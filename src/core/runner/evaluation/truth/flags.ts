// Which detectors flagged a stretch, and whether they saw it as it was generated.
import { tolerantCeil, tolerantFloor } from '../../../math/portable';
import type { ContentDetector, DetectContext, Evidence, ScanProgress, Visibility } from '../../detectors/detector';
import { AGENT_DETECTORS } from '../../detectors/lookup';
import type { PaperDetector } from '../../model/events';
import type { Interval } from '../../model/geometry';
import type { Stretch } from '../../model/stretches';
import { corridorEdges } from '../../oracle/question';
import { SCOPES, type Scope } from '../../oracle/verdict';

/** Label sets store these keys. */
export interface StretchFlags {
  /** Among the paper's five, in their order. */
  flaggedBy: PaperDetector[];
  sight: Record<PaperDetector, Visibility>;
  /** The answer of each content detector that watched the session. */
  flags: Record<string, Record<Scope, boolean>>;
}

/** The first and last segment that share more than an end with the interval. */
export function segmentsOver([zStart, zEnd]: Interval, segmentLength: number): Interval {
  const first = tolerantFloor(zStart / segmentLength);
  return [first, Math.max(first, tolerantCeil(zEnd / segmentLength) - 1)];
}

export function agentFlags(evidence: Evidence, scanned: ScanProgress): Omit<StretchFlags, 'flags'> {
  const names = AGENT_DETECTORS.map(({ name }) => name);
  const sight = AGENT_DETECTORS.map(({ name, visibility }) => [name, visibility(evidence, scanned)]);
  return {
    flaggedBy: names.filter((name) => evidence.records.some(({ detectors }) => detectors.includes(name))),
    sight: Object.fromEntries(sight),
  };
}

export function contentFlags(
  detectors: readonly ContentDetector[],
  stretch: Stretch,
  context: Omit<DetectContext, 'edges'>,
): StretchFlags['flags'] {
  const ask = (detector: ContentDetector): Record<Scope, boolean> => ({
    corridor: detector.detect(stretch, { ...context, edges: corridorEdges(context.config.scanner) }),
    track: detector.detect(stretch, { ...context, edges: stretch.trackX }),
  });
  return Object.fromEntries(detectors.map((detector) => [detector.name, ask(detector)]));
}

/** Every detector's answer. The paper's five give the same one for both scopes. */
export function allFlags({ flaggedBy, flags }: StretchFlags): StretchFlags['flags'] {
  const logged = AGENT_DETECTORS.map(({ name }) => [
    name,
    { corridor: flaggedBy.includes(name), track: flaggedBy.includes(name) },
  ]);
  return { ...Object.fromEntries(logged), ...flags };
}

/** For display. A detector that flagged only one scope is followed by it, as in "tall (corridor)". */
export function flaggerNames(stretch: StretchFlags): string[] {
  return Object.entries(allFlags(stretch)).flatMap(([name, answers]) => {
    const scopes = SCOPES.filter((scope) => answers[scope]);
    return scopes.length === SCOPES.length ? name : scopes.map((scope) => `${name} (${scope})`);
  });
}
