// What a session has to ask its scorers, and what their answers add up to.

import type { Stretch, Tile } from '../../../../../../types/content';
import { divide, sum } from '../../../../analysis/statistics';
import { roundToMilli } from '../../../../math/portable';
import { meansOverTiles, measureTile, type TileMeans, type TileValues } from '../../../measures/measure-tile';
import { type RunnerHeader, trackExtent } from '../../../model/content';
import type { TileEvent } from '../../../model/events';
import type { ShapeLibrary } from '../../../model/shapes';
import { MERGE_DISTANCE } from '../../../model/stretches';
import { byScope, SCOPES, type Scope } from '../../../oracle/verdict';
import type { RunnerTally } from '../../tallies/tally';
import type { GroundTruth } from '../ground-truth';
import { answeredKm } from '../scoreboard';
import { seenStretch, seenTile } from '../sections';
import type { StretchResult } from '../stretch-result';
import type { Answer, Cost, Scorer, Subject } from './answer-line';
import type { AnswerStore } from './answer-store';
import { tileMeasuresWith } from './metrics';

export interface ScorerQuestion {
  subject: Subject;
  /** What the scorer is shown. It is made on demand, since it is large. */
  scene(): Stretch | Tile;
}

/** Null where the cost is not known. */
export type CostSummary = Record<keyof Cost, number | null>;

export interface ScorerSummary extends Omit<Scorer, 'kind' | 'name'> {
  /** Of its questions: one for each tile, or for each stretch and scope. */
  answered: number;
  missing: number;
  /** Why it stopped. Null unless answers are missing. */
  error: string | null;
}

export interface DetectorSummary extends ScorerSummary {
  cost: Record<Scope, CostSummary & { km: number; perKm: CostSummary }>;
}

export interface MetricSummary extends ScorerSummary {
  /** How many to show. Stored values are never rounded. */
  decimals: number;
  cost: CostSummary;
}

export interface ScorersSummary {
  detectors: Record<string, DetectorSummary>;
  metrics: Record<string, MetricSummary>;
}

export interface Scoring {
  readonly header: RunnerHeader;
  readonly store: AnswerStore;
  /** In track order. */
  unanswered(scorer: Scorer): ScorerQuestion[];
  /** A detector's answer as it gave it: a flag or a score. Null if there is none. */
  answerOn(detector: Scorer, finding: StretchResult, scope: Scope): Answer['value'];
  /** The built-in tile measures, and the metrics. */
  tileValues(tile: TileEvent): TileValues;
  /** Over every tile but the lead-in. */
  tileMeans(metrics: ScorersSummary['metrics'] | undefined): TileMeans;
  /** Null if the session has no scorer. */
  summary(): ScorersSummary | null;
  /** Says that no tile will follow. */
  finish(): void;
}

/** The most that Intl.NumberFormat takes. */
const MAX_DECIMALS = 20;

/** Enough to show three digits of the values' size, and of their range if that is smaller. */
function decimalsFor(values: readonly number[]): number {
  if (values.every(Number.isInteger)) return 0;
  const sorted = values.toSorted((a, b) => a - b);
  const size = sum(values.map(Math.abs)) / values.length;
  const range = sorted[sorted.length - 1] - sorted[0];
  // A range far below the size is rounding error.
  const scale = range > size * 1e-9 ? Math.min(size, range) : size;
  return Math.min(MAX_DECIMALS, Math.max(2, 2 - Number(scale.toExponential().split('e')[1])));
}

function totalCost(answers: readonly Answer[]): CostSummary {
  const total = (key: keyof Cost): number | null =>
    answers.some(({ cost }) => cost) ? roundToMilli(sum(answers.map(({ cost }) => cost?.[key] ?? 0))) : null;
  return { micros: total('micros'), rays: total('rays'), boxes: total('boxes') };
}

export function createScoring(tally: RunnerTally, truth: GroundTruth, shapes: () => ShapeLibrary): Scoring {
  const { header, track } = tally;
  const store = truth.answers;
  let isFinished = false;

  const subjectOf = ({ stretch }: StretchResult, scope: Scope): Subject => ({
    stretch: stretch.id,
    zEnd: stretch.zEnd,
    scope,
  });

  function stretchQuestions(scopes: readonly Scope[]): ScorerQuestion[] {
    return truth.stretches().flatMap((finding) =>
      scopes.map((scope) => ({
        subject: subjectOf(finding, scope),
        scene: () => seenStretch(truth.questionOf(finding), scope),
      })),
    );
  }

  /** A metric sees a little beyond its tile, so a tile waits until that track has been generated. */
  function tileQuestions(): ScorerQuestion[] {
    const reach = Math.ceil(MERGE_DISTANCE / header.config.terrain.tileLength) + 1;
    const tiles = track.tiles.map(({ event }) => event);
    return tiles.flatMap((tile, i) => {
      if (tile.leadIn || (!isFinished && i + reach >= tiles.length)) return [];
      const scene = (): Tile => {
        const neighbours = tiles.slice(Math.max(0, i - reach), i + reach + 1).filter((other) => other !== tile);
        return seenTile(tile, neighbours, trackExtent(header), truth.order.tileConfigs[i]);
      };
      return { subject: { tile: tile.index }, scene };
    });
  }

  const questionsFor = ({ kind }: Scorer): ScorerQuestion[] =>
    kind === 'metric' ? tileQuestions() : stretchQuestions(SCOPES);

  function answersTo(scorer: Scorer, questions: readonly ScorerQuestion[]): Answer[] {
    const version = store.of(scorer);
    return questions.flatMap(({ subject }) => version.get(subject) ?? []);
  }

  function tileValues(tile: TileEvent): TileValues {
    const metrics = store
      .scorers('metric')
      .map((metric) => [metric.name, store.of(metric).get({ tile: tile.index })?.value ?? null]);
    return { ...measureTile(tile, header, shapes()), ...Object.fromEntries(metrics) };
  }

  function summarise(scorer: Scorer): ScorerSummary {
    const { kind: _kind, name: _name, ...identity } = scorer;
    const questions = questionsFor(scorer);
    const answered = answersTo(scorer, questions).length;
    const missing = questions.length - answered;
    return { ...identity, answered, missing, error: missing > 0 ? store.of(scorer).error : null };
  }

  function summariseDetector(scorer: Scorer): DetectorSummary {
    const costs = byScope((scope) => {
      const cost = totalCost(answersTo(scorer, stretchQuestions([scope])));
      const km = answeredKm(
        truth.stretches(),
        ({ flags }) => flags[scorer.name]?.[scope] !== undefined,
        truth.judgedSpan(),
      );
      const per = (total: number | null): number | null => (total === null ? null : divide(total, km));
      return { ...cost, km, perKm: { micros: per(cost.micros), rays: per(cost.rays), boxes: per(cost.boxes) } };
    });
    return { ...summarise(scorer), cost: costs };
  }

  function summariseMetric(scorer: Scorer): MetricSummary {
    const answers = answersTo(scorer, tileQuestions());
    const values = answers.flatMap(({ value }) => (typeof value === 'number' ? value : []));
    return { ...summarise(scorer), decimals: decimalsFor(values), cost: totalCost(answers) };
  }

  return {
    header,
    store,
    unanswered(scorer) {
      const version = store.of(scorer);
      return questionsFor(scorer).filter(({ subject }) => !version.get(subject));
    },
    answerOn: (detector, finding, scope) => store.of(detector).get(subjectOf(finding, scope))?.value ?? null,
    tileValues,
    tileMeans(metrics) {
      const values = track.tiles.filter(({ event }) => !event.leadIn).map(({ event }) => tileValues(event));
      return meansOverTiles(values, tileMeasuresWith(metrics));
    },
    summary() {
      if (store.scorers().length === 0) return null;
      return {
        detectors: Object.fromEntries(store.scorers('detector').map((one) => [one.name, summariseDetector(one)])),
        metrics: Object.fromEntries(store.scorers('metric').map((one) => [one.name, summariseMetric(one)])),
      };
    },
    finish() {
      isFinished = true;
    },
  };
}
