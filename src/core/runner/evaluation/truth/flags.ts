// Which detectors flagged a stretch, and whether they saw it as it was generated.
import { tolerantCeil, tolerantFloor } from '../../../math/portable';
import type { Evidence, ScanProgress, Visibility } from '../../detectors/detector';
import { AGENT_DETECTORS } from '../../detectors/list';
import type { PaperDetector } from '../../model/events';
import type { Interval } from '../../model/geometry';
import { SCOPES, type Scope } from '../../oracle/verdict';

/** Label sets store these keys. */
export interface StretchFlags {
  /** Among the paper's five, in their order. */
  flaggedBy: PaperDetector[];
  sight: Record<PaperDetector, Visibility>;
  /** The answers of the added detectors. One that has not been given is absent. */
  flags: Record<string, Partial<Record<Scope, boolean>>>;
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

/** Whether any of the paper's five had come to the stretch when the log ends. */
export function wasScanned({ flaggedBy, sight }: StretchFlags): boolean {
  return flaggedBy.length > 0 || Object.values(sight).some((seen) => seen !== 'unseen');
}

/** Every detector's answer. The paper's five give the same one for both scopes. */
export function allFlags({ flaggedBy, flags }: StretchFlags): StretchFlags['flags'] {
  const logged = AGENT_DETECTORS.map(({ name }) => [
    name,
    { corridor: flaggedBy.includes(name), track: flaggedBy.includes(name) },
  ]);
  return { ...Object.fromEntries(logged), ...flags };
}

/** For display. A detector that flagged only one scope is followed by it, as in "tall (corridor)". Any of `expected` that lacks an answer is named too. */
export function flaggerNames(stretch: StretchFlags, expected: readonly string[] = []): string[] {
  const flagged = Object.entries(allFlags(stretch)).flatMap(([name, answers]) => {
    const scopes = SCOPES.filter((scope) => answers[scope]);
    return scopes.length === SCOPES.length ? name : scopes.map((scope) => `${name} (${scope})`);
  });
  const unanswered = expected.filter((name) => SCOPES.some((scope) => stretch.flags[name]?.[scope] === undefined));
  return [...flagged, ...unanswered.map((name) => `${name} (no answer)`)];
}
