// The part of a session's results that is about stretches: what the log says of each, joined with the oracle's verdicts.
import type { LogEvent } from '../../../session/events';
import type { Job } from '../../../session/jobs';
import type { Analysis } from '../../../session/results';
import { trackExtent } from '../../model/content';
import type { Agent, BlockageEvent } from '../../model/events';
import type { Interval } from '../../model/geometry';
import type { ShapeLibrary } from '../../model/shapes';
import { type Question, questionAbout } from '../../oracle/question';
import { ORACLE_VERSION } from '../../oracle/verdict';
import { countSegments, SCANNED } from '../tallies/counts';
import type { RunnerTally } from '../tallies/tally';
import {
  ANALYSIS_FILE,
  ANALYSIS_FORMAT,
  ANALYSIS_VERSION,
  type AnalysisLine,
  type AnalysisRequest,
  analysisLineSchema,
} from './analysis-line';
import { type AnswerStore, createAnswerStore } from './answers/answer-store';
import { createEventOrder, type EventOrder } from './event-order';
import { answeredKm, type Coverage } from './scoreboard';
import { createStretchLog } from './stretch-log';
import { removedInTime, type StretchResult } from './stretch-result';

export const ORACLE_JOB: Job<AnalysisRequest, AnalysisLine> = {
  name: 'oracle',
  run: async (request) => (await import('./analyse')).analyse(request),
};

export interface GroundTruth {
  readonly order: EventOrder;
  /** Null with the oracle off. */
  readonly analysis: Analysis<AnalysisRequest, AnalysisLine> | null;
  /** What the added detectors and metrics said. */
  readonly answers: AnswerStore;
  /** Increases with each new stretch, verdict or answer. */
  readonly revision: number;
  apply(event: LogEvent): void;
  /** Says that no event will follow, which makes the last stretches final. */
  finish(): void;
  /** Where the content begins that is in no stretch yet, because more may follow it. Null if there is none. */
  waitingFrom(): number | null;
  /** In track order. Each call updates the list and its items in place. */
  stretches(): readonly StretchResult[];
  /** The stretch that a record is about, as of the last call of `stretches`; undefined until that is final. */
  stretchOf(record: BlockageEvent): StretchResult | undefined;
  /** What the oracle is asked about a stretch. */
  questionOf(finding: StretchResult): Question;
  /** The track that is divided into stretches: all that was generated, except content that is in none yet. */
  judgedSpan(): Interval;
  coverage(): Coverage;
}

function keyOf({ stretch, generatedTo, without }: Pick<AnalysisLine, 'stretch' | 'generatedTo' | 'without'>): string {
  return [stretch, generatedTo, ...without.toSorted()].join(' ');
}

export function createGroundTruth(tally: RunnerTally, shapes: () => ShapeLibrary): GroundTruth {
  const { sessionId, config } = tally.header;
  const order = createEventOrder(tally.header);
  const stored = createAnswerStore(tally.header);
  const log = createStretchLog(tally, order, stored, shapes);
  const answers = new Map<string, Pick<AnalysisLine, 'corridor' | 'track' | 'difficulty'>>();
  const unanswered = new Set<StretchResult>();
  let joinedAnswers = 0;

  function join(finding: StretchResult): void {
    const subject = { stretch: finding.stretch.id, generatedTo: finding.generatedTo };
    const without = removedInTime(finding);
    const { corridor, track, difficulty = null } = answers.get(keyOf({ ...subject, without: [] })) ?? {};
    finding.rulings = corridor && track ? { corridor, track } : null;
    finding.difficulty = difficulty;
    finding.afterRemoval = (without.length > 0 && answers.get(keyOf({ ...subject, without }))?.corridor) || null;
    if (finding.rulings && (finding.afterRemoval || without.length === 0)) unanswered.delete(finding);
    else unanswered.add(finding);
  }

  function stretches(): readonly StretchResult[] {
    if (!config.oracle.enabled) return log.all();
    for (const finding of log.takeChanged()) join(finding);
    if (joinedAnswers < answers.size) for (const finding of unanswered) join(finding);
    joinedAnswers = answers.size;
    return log.all();
  }

  const questionOf = ({ stretch, config }: StretchResult): Question =>
    questionAbout(stretch, config, shapes(), log.previous);

  function requestsFor(finding: StretchResult): AnalysisRequest[] {
    const question = questionOf(finding);
    const { enabled, timingError } = config.difficulty;
    const request = { sessionId, question, generatedTo: finding.generatedTo, ...(enabled && { timingError }) };
    const without = removedInTime(finding);
    return [
      ...(finding.rulings ? [] : [{ ...request, without: [] }]),
      ...(finding.afterRemoval || without.length === 0 ? [] : [{ ...request, without }]),
    ];
  }

  function take(line: AnalysisLine): void {
    if (line.sessionId !== sessionId || line.oracleVersion !== ORACLE_VERSION) return;
    const { corridor, track, difficulty } = line;
    if (track || line.without.length > 0) answers.set(keyOf(line), { corridor, track, difficulty });
  }

  const analysis: Analysis<AnalysisRequest, AnalysisLine> = {
    job: ORACLE_JOB,
    file: {
      name: ANALYSIS_FILE,
      format: ANALYSIS_FORMAT,
      version: ANALYSIS_VERSION,
      schema: analysisLineSchema,
      isDerived: true,
      take,
    },
    pending(limit = Infinity) {
      stretches();
      const requests: AnalysisRequest[] = [];
      for (const finding of unanswered) if (requests.push(...requestsFor(finding)) >= limit) break;
      return requests.slice(0, limit);
    },
  };

  const kmOf = (agent: Agent): number =>
    (countSegments(tally.track.total, SCANNED[agent]) * config.scanner.segmentLength) / 1000;

  function judgedSpan(): Interval {
    const [start, end] = trackExtent(tally.header).z;
    const generated = tally.track.tiles.at(-1)?.event.zEnd ?? start;
    return [start, Math.min(end, generated, log.waitingFrom() ?? Infinity)];
  }

  /** An added detector is scored only as far as the agents came, and only where it answered. */
  function coverage(): Coverage {
    const scannedKm = { aerial: kmOf('aerial'), ground: kmOf('ground') };
    const [start, end] = judgedSpan();
    const scanned = 1000 * Math.max(scannedKm.aerial, scannedKm.ground) || Infinity;
    const span: Interval = [start, Math.min(end, start + scanned)];
    const kms = stored
      .scorers('detector')
      .map(({ name }) => [name, answeredKm(stretches(), ({ flags }) => name in flags, span)]);
    return { scannedKm, detectorKm: Object.fromEntries(kms) };
  }

  return {
    order,
    answers: stored,
    analysis: config.oracle.enabled ? analysis : null,
    get revision() {
      return answers.size + stored.revision + stretches().length;
    },
    apply: order.apply,
    finish: log.finish,
    waitingFrom: log.waitingFrom,
    stretches,
    questionOf,
    judgedSpan,
    stretchOf: log.ofRecord,
    coverage,
  };
}
