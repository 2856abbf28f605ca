// The oracle's verdicts and the detectors' scores, as `--json` prints them.
import { nearestRank, sum } from '../../../analysis/statistics';
import { roundToMilli } from '../../../math/portable';
import type { ShapeLibrary } from '../../model/shapes';
import { placeObject } from '../../model/shapes';
import type { Stretch } from '../../model/stretches';
import { isWithinReach } from '../../oracle/arena';
import { centerRange, questionAbout } from '../../oracle/question';
import type { Ruling, VerdictOrPending } from '../../oracle/verdict';
import { ORACLE_VERSION, SCOPES, type Scope } from '../../oracle/verdict';
import type { GroundTruth } from './ground-truth';
import { type PolicySummary, summarisePolicies } from './policies';
import { membersOf, type Scoreboard, scoreDetectors, type Truth, unionOutcome } from './scoreboard';
import { type StretchResult, verdictOf } from './stretch-result';

export type VerdictCounts = Record<VerdictOrPending, number>;

export interface OracleSummary extends Record<Scope, VerdictCounts> {
  version: number;
  stretches: number;
  /** Where the content begins that is in no stretch yet. Null once the session is over. */
  unjudgedFrom: number | null;
}

export interface PrefabBlame {
  prefab: string;
  /** Stretches that contain it. */
  stretches: number;
  /** Of those, the impassable ones in which it is in the way, and the passable ones in which a record names it. */
  trueBlockages: number;
  falseAlarms: number;
}

export interface MissedStretch {
  id: string;
  zStart: number;
  zEnd: number;
  prefabs: string[];
}

export type UndecidedStretch = Pick<Stretch, 'id' | 'zStart' | 'zEnd'> & Pick<Ruling, 'stoppedAt' | 'reason'>;

export interface ScopeScores {
  detectors: Scoreboard;
  /** Worst first. Prefabs with no true blockage or false alarm are left out. */
  prefabs: PrefabBlame[];
  /** Impassable, and cleared by each of the paper's five that was on. */
  missed: MissedStretch[];
  undecided: UndecidedStretch[];
}

export interface ScoreboardSummary extends Record<Scope, ScopeScores> {
  /** In metres; null without stretches. */
  lengths: Record<'min' | 'median' | 'mean' | 'p95' | 'max', number> | null;
  removal: PolicySummary[];
}

/** The name under which missing ground is listed among the prefabs. */
export const GAP_NAME = '(gap in the ground)';

const TRUTHS: Record<VerdictOrPending, Truth> = {
  impassable: { verdict: 'blocked' },
  passable: { verdict: 'passable' },
  undecided: { verdict: 'unknown' },
  pending: { verdict: 'unknown' },
};

export function oracleTruth(finding: StretchResult, scope: Scope): Truth {
  return TRUTHS[verdictOf(finding, scope)];
}

export function summariseOracle(stretches: readonly StretchResult[], unjudgedFrom: number | null): OracleSummary {
  function countsOf(scope: Scope): VerdictCounts {
    const counts = { passable: 0, impassable: 0, undecided: 0, pending: 0 };
    for (const finding of stretches) counts[verdictOf(finding, scope)]++;
    return counts;
  }
  return {
    version: ORACLE_VERSION,
    stretches: stretches.length,
    corridor: countsOf('corridor'),
    track: countsOf('track'),
    unjudgedFrom,
  };
}

const inTheWay = new WeakMap<StretchResult, Record<Scope, string[]>>();

/** The prefabs that a body within the scope could touch, and a gap that it could fall into. */
function prefabsInTheWay(finding: StretchResult, scope: Scope, shapes: ShapeLibrary): string[] {
  const { stretch, config } = finding;
  function within(which: Scope): string[] {
    const [left, right] = centerRange(questionAbout(stretch, config, shapes), which);
    const { radius } = config.player;
    const near = stretch.objects.filter((object) =>
      placeObject(object, shapes).solids.some((solid) => isWithinReach(solid, [left, right], radius)),
    );
    const floor = stretch.ground.filter(({ x }) => x[0] <= left && x[1] >= right);
    const floored = sum(
      floor.map(({ z }) => Math.max(0, Math.min(z[1], stretch.zEnd) - Math.max(z[0], stretch.zStart))),
    );
    const hasGap = stretch.hasGap && roundToMilli(stretch.zEnd - stretch.zStart - floored) > 0;
    return [...new Set(near.map(({ name }) => name)), ...(hasGap ? [GAP_NAME] : [])];
  }
  const known = inTheWay.get(finding) ?? { corridor: within('corridor'), track: within('track') };
  inTheWay.set(finding, known);
  return known[scope];
}

function prefabsNamed({ stretch, culprits, flaggedBy }: StretchResult): string[] {
  const named = stretch.objects.filter(({ id }) => culprits.includes(id)).map(({ name }) => name);
  return stretch.hasGap && flaggedBy.includes('ground-navmesh') ? [...named, GAP_NAME] : named;
}

function scoreScope(truth: GroundTruth, scope: Scope, shapes: ShapeLibrary): ScopeScores {
  const [stretches, coverage] = [truth.stretches(), truth.coverage()];
  const everyDetector = membersOf('any', coverage);
  const blames = new Map<string, PrefabBlame>();
  const missed: MissedStretch[] = [];

  function blame(prefabs: readonly string[], key: Exclude<keyof PrefabBlame, 'prefab'>): void {
    for (const prefab of new Set(prefabs)) {
      const entry = blames.get(prefab) ?? { prefab, stretches: 0, trueBlockages: 0, falseAlarms: 0 };
      blames.set(prefab, entry);
      entry[key]++;
    }
  }

  for (const finding of stretches) {
    const { id, zStart, zEnd, objects, hasGap } = finding.stretch;
    const outcome = unionOutcome(finding, everyDetector, oracleTruth(finding, scope));
    blame([...objects.map(({ name }) => name), ...(hasGap ? [GAP_NAME] : [])], 'stretches');
    if (verdictOf(finding, scope) === 'impassable') blame(prefabsInTheWay(finding, scope, shapes), 'trueBlockages');
    if (outcome === 'falsePositives') blame(prefabsNamed(finding), 'falseAlarms');
    if (outcome === 'falseNegatives')
      missed.push({ id, zStart, zEnd, prefabs: prefabsInTheWay(finding, scope, shapes) });
  }
  return {
    detectors: scoreDetectors(stretches, (finding) => oracleTruth(finding, scope), scope, coverage),
    prefabs: [...blames.values()]
      .filter((entry) => entry.trueBlockages + entry.falseAlarms > 0)
      .sort((a, b) => b.trueBlockages - a.trueBlockages || b.falseAlarms - a.falseAlarms),
    missed,
    undecided: stretches.flatMap(({ stretch: { id, zStart, zEnd }, rulings }) => {
      const ruling = rulings?.[scope];
      return ruling?.verdict === 'undecided'
        ? { id, zStart, zEnd, stoppedAt: ruling.stoppedAt, reason: ruling.reason }
        : [];
    }),
  };
}

function summariseLengths(stretches: readonly StretchResult[]): ScoreboardSummary['lengths'] {
  if (stretches.length === 0) return null;
  const lengths = Float64Array.from(stretches, ({ stretch }) => roundToMilli(stretch.zEnd - stretch.zStart)).sort();
  const at = (percent: number): number => lengths[nearestRank(percent, lengths.length) - 1];
  return { min: at(0), median: at(50), mean: roundToMilli(sum(lengths) / lengths.length), p95: at(95), max: at(100) };
}

export function summariseScoreboard(truth: GroundTruth, shapes: ShapeLibrary): ScoreboardSummary {
  const [corridor, track] = SCOPES.map((scope) => scoreScope(truth, scope, shapes));
  return { corridor, track, lengths: summariseLengths(truth.stretches()), removal: summarisePolicies(truth) };
}
