// Summarises the labels of a session or a label set, for each scope.
import { type Rate, sum, wilsonRate } from '../../../analysis/statistics';
import { groupBy } from '../../../group-by';
import { byScope, type Scope } from '../../oracle/verdict';
import { isPaperRow, type Scoreboard, scoreDetectors } from '../truth/scoreboard';
import { type AnnotatorAgreement, annotatorAgreement, type OracleAgreement, oracleAgreement } from './agreement';
import {
  asLabelVerdict,
  byAnnotator,
  type Consensus,
  consensusByItem,
  currentDecisions,
  disputeOf,
  majorityOf,
} from './decisions';
import { countStrata, type LabelItem, type SamplingPool, STRATA, type Stratum, stratumOf } from './item';
import { CAUSES, type Cause, itemKey, type Label, type LabelLine, type LabelVerdict, personKey } from './label';
import { keyOfItem } from './queue';

export interface AnnotatorFindings extends Record<LabelVerdict, number> {
  name: string;
  labels: number;
  /** Of those, how many were made blind, and after trying the stretch. */
  blind: number;
  tried: number;
  oracle: OracleAgreement;
}

export interface ScopeFindings {
  scope: Scope;
  /** Stretches with a label or an adjudication, and the population that they were sampled from. */
  labelled: Record<Stratum | 'total', number>;
  population: Record<Stratum, number>;
  annotators: AnnotatorFindings[];
  adjudicators: string[];
  /** Flagged stretches labelled passable, among the flagged that have a verdict. */
  falsePositives: Rate;
  falsePositiveRecords: number;
  /** The false positives for which anyone gave each cause. */
  causes: Record<Cause, number>;
  /** Those labelled blocked, among the stretches with a verdict that every detector cleared. */
  misses: Rate;
  scoreboard: Scoreboard;
  agreement: AnnotatorAgreement;
  /** Of the majority of the blind labels. */
  oracle: OracleAgreement;
  /** `waiting` counts the ties and the disagreements with the oracle that nobody has adjudicated. */
  adjudication: Record<'ties' | 'againstOracle' | 'adjudicated' | 'waiting', number>;
}

/** Null for a scope that has no labels. */
export type LabelFindings = Record<Scope, ScopeFindings | null>;

type Judged = LabelItem & Consensus;

const UNKNOWN: Rate = { value: null, count: 0, total: 0, interval: null, method: null };

/** A stretch's weight is its stratum's size ÷ the number labelled, so a half-finished queue still gives unbiased estimates. */
function scoreByLabels(pool: SamplingPool, judged: readonly Judged[], scope: Scope): Scoreboard {
  const { population } = pool;
  const labelled = countStrata(judged);
  const scoreboard = scoreDetectors(
    judged,
    (item) => {
      const stratum = stratumOf(item);
      if (stratum === null) return undefined;
      return { verdict: item.verdict ?? 'unknown', weight: population[stratum] / labelled[stratum], stratum };
    },
    scope,
    pool,
  );
  const decided = countStrata(judged.filter(({ verdict }) => verdict !== null));
  const unsampled = STRATA.filter((stratum) => population[stratum] > 0 && decided[stratum] === 0);
  for (const [name, score] of unsampled.length > 0 ? Object.entries(scoreboard) : []) {
    // A rate that spans both strata would be biased without one. A content detector's flags span both too.
    score.recall = score.falsePositiveRate = UNKNOWN;
    if (!isPaperRow(name)) score.precision = score.falseAlarmShare = UNKNOWN;
    if (!isPaperRow(name) || unsampled.includes('flagged')) score.falseAlarmsPerKm = null;
  }
  return scoreboard;
}

function countDisputes(judged: readonly Judged[], scope: Scope): ScopeFindings['adjudication'] {
  const disputes = judged.map((item) => disputeOf(item, item.oracle[scope]));
  const isSettled = ({ adjudication }: Judged): boolean => adjudication !== null && adjudication.verdict !== 'unsure';
  return {
    ties: disputes.filter((dispute) => dispute === 'tie').length,
    againstOracle: disputes.filter((dispute) => dispute === 'oracle').length,
    adjudicated: judged.filter(isSettled).length,
    waiting: judged.filter((item, i) => disputes[i] && !isSettled(item)).length,
  };
}

function findingsFor(pool: SamplingPool, lines: readonly LabelLine[], scope: Scope): ScopeFindings | null {
  const items = new Map(pool.items.map((item) => [keyOfItem(item, scope), item]));
  const standing = currentDecisions(lines.filter((line) => items.has(itemKey(line))));
  const outcomes = consensusByItem(standing);
  if (outcomes.size === 0) return null;
  const judged = [...items].flatMap(([key, item]): Judged[] => {
    const outcome = outcomes.get(key);
    return outcome ? [{ ...item, ...outcome }] : [];
  });
  const decided = countStrata(judged.filter(({ verdict }) => verdict !== null));
  const falseAlarms = judged.filter((item) => stratumOf(item) === 'flagged' && item.verdict === 'passable');
  const scoreboard = scoreByLabels(pool, judged, scope);
  const { falseNegatives, trueNegatives } = scoreboard.any;
  const blamedOn = (cause: Cause): Judged[] =>
    falseAlarms.filter(({ labels, adjudication }) => [...labels, adjudication].some((label) => label?.cause === cause));

  const againstOracle = (labels: readonly Label[]): OracleAgreement =>
    oracleAgreement(
      [...groupBy(labels, itemKey)].map(([key, given]) => {
        const majority = majorityOf(given);
        return [majority === 'tie' ? 'unsure' : majority, asLabelVerdict((items.get(key) as LabelItem).oracle[scope])];
      }),
    );

  function describe({ annotator, labels }: { annotator: string; labels: Label[] }): AnnotatorFindings {
    const count = (holds: (label: Label) => boolean): number => labels.filter(holds).length;
    return {
      name: annotator,
      labels: labels.length,
      blocked: count(({ verdict }) => verdict === 'blocked'),
      passable: count(({ verdict }) => verdict === 'passable'),
      unsure: count(({ verdict }) => verdict === 'unsure'),
      blind: count(({ blind }) => blind),
      tried: count(({ tried }) => tried),
      oracle: againstOracle(
        standing.independent.filter((label) => personKey(label.annotator) === personKey(annotator)),
      ),
    };
  }

  return {
    scope,
    labelled: { ...countStrata(judged), total: judged.length },
    population: pool.population,
    annotators: byAnnotator(standing.labels).map(describe),
    adjudicators: byAnnotator(standing.adjudications).map(({ annotator }) => annotator),
    falsePositives: wilsonRate(falseAlarms.length, decided.flagged),
    falsePositiveRecords: sum(falseAlarms.map(({ records }) => records)),
    causes: Object.fromEntries(CAUSES.map((cause) => [cause, blamedOn(cause).length])) as Record<Cause, number>,
    misses: wilsonRate(falseNegatives, falseNegatives + trueNegatives),
    scoreboard,
    agreement: annotatorAgreement(standing.independent),
    oracle: againstOracle(standing.independent),
    adjudication: countDisputes(judged, scope),
  };
}

export function labelFindings(pool: SamplingPool, lines: readonly LabelLine[]): LabelFindings {
  return byScope((scope) => findingsFor(pool, lines, scope));
}
