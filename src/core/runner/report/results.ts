import type { ProfileChart } from '../../analysis/profile-chart';
import { createInspector } from '../../scenery/inspector/inspector';
import { sceneryCsvTables } from '../../scenery/results/scenery-csv';
import { summariseScenery } from '../../scenery/results/summary';
import type { Dashboard, Results, ScenarioResults } from '../../session/results';
import { DIFFICULTY_CAVEAT, summariseDifficulty } from '../difficulty/result';
import { createSessionLabels } from '../evaluation/labels/session-labels';
import { estimateMetrics } from '../evaluation/tallies/estimates';
import { applyEvent, createRunnerTally } from '../evaluation/tallies/tally';
import { createScoring, type ScorersSummary, type Scoring } from '../evaluation/truth/answers/scoring';
import { type Attempts, createAttemptLog } from '../evaluation/truth/attempts';
import { compareDetectors, type DetectorComparison } from '../evaluation/truth/detector-comparison';
import { createGroundTruth, type GroundTruth } from '../evaluation/truth/ground-truth';
import type { OracleSummary, ScoreboardSummary } from '../evaluation/truth/oracle-summary';
import { summariseOracle, summariseScoreboard } from '../evaluation/truth/oracle-summary';
import type { StretchResult } from '../evaluation/truth/stretch-result';
import type { RunnerHeader } from '../model/content';
import { buildShapeLibrary, type ShapeLibrary } from '../model/shapes';
import { byScope, type Scope } from '../oracle/verdict';
import { nearbyChart, scanCostChart, trackChart } from './charts';
import { truthTables } from './csv/oracle';
import { runnerTables } from './csv/runner';
import { scorerTables } from './csv/scorers';
import { withDetectorLanes } from './detector-lanes';
import { difficultyCurve } from './difficulty-curve';
import {
  type DifficultyView,
  difficultyFigures,
  difficultyRows,
  difficultyView,
  type RouteView,
  routeView,
} from './difficulty-views';
import { detailFigures, metricFigures, tileFigures } from './figures';
import { unionCaveats } from './oracle-definitions';
import { recordVerdicts, type ScoreboardView, type StretchView, truthFigures, viewOf } from './oracle-views';
import { difficultySection } from './pdf/difficulty-sections';
import { recallCaveats } from './pdf/oracle-sections';
import { runnerReport } from './pdf/session-report';
import { planView } from './plan-view';
import { ownContentName } from './playability';
import { undecidedCaveats, unjudgedCaveats } from './ruling-text';
import { missingAnswerCaveats, type ScopeExtras, scopeExtras, scorerFigures, scorerFindings } from './scorer-views';
import { type RunnerFindings, summarise, summariseAgent } from './summary';
import { tracksideFigures, withScenery } from './trackside-report';

/** What only a runner's results can answer. */
export interface RunnerQueries {
  readonly truth: GroundTruth;
  readonly scoring: Scoring;
  scoreboard(): ScoreboardView;
  stretch(id: string): StretchView | null;
  /** What a person did at each stretch that they tried. */
  attempts(): Map<StretchResult, Attempts>;
  /** Null with difficulty off. */
  difficulty(): DifficultyView | null;
  route(id: string): RouteView | null;
}

export interface RunnerDashboard extends Dashboard {
  /** Null with the oracle off. */
  oracle: OracleSummary | null;
  /** Null with difficulty off. */
  difficulty: ProfileChart | null;
}

/** Null for another scenario. */
export function runnerQueriesOf({ scenario, queries }: Results): RunnerQueries | null {
  return scenario === 'runner' ? (queries as RunnerQueries) : null;
}

export function scoringOf(results: Results): Scoring | null {
  return runnerQueriesOf(results)?.scoring ?? null;
}

export function groundTruthOf(results: Results): GroundTruth | null {
  return runnerQueriesOf(results)?.truth ?? null;
}

export function createRunnerResults(header: RunnerHeader): ScenarioResults<RunnerFindings> {
  const tally = createRunnerTally(header);
  const truth = createGroundTruth(tally, shapeLibrary);
  const { analysis } = truth;
  const scoring = createScoring(tally, truth, shapeLibrary);
  const hasDifficulty = analysis !== null && header.config.difficulty.enabled;
  const attemptLog = createAttemptLog(header);
  const attempts = (): Map<StretchResult, Attempts> => attemptLog.at(truth.stretches());
  const labels = createSessionLabels(header, truth);
  const inspector = header.config.scenery.enabled ? createInspector(header.content.scenery) : null;
  // Both are slow to make, so they wait until they are asked for. The findings are kept until the next event.
  let shapes: ShapeLibrary | null = null;
  let findings: ReturnType<typeof summarise> | null = null;

  function shapeLibrary(): ShapeLibrary {
    shapes ??= buildShapeLibrary(header.content.catalogue);
    return shapes;
  }

  function comparisons(): Record<Scope, DetectorComparison> | null {
    return analysis && byScope((scope) => compareDetectors(truth, scoring, scope));
  }

  function extras(scores: ScoreboardSummary, scorers: ScorersSummary | null): Record<Scope, ScopeExtras> {
    const costs = { aerial: summariseAgent(tally, 'aerial').perKm, ground: summariseAgent(tally, 'ground').perKm };
    return byScope((scope) =>
      scopeExtras(scope, scores[scope].detectors, costs, scorers, compareDetectors(truth, scoring, scope)),
    );
  }

  function summary({ distance }: { distance: number }): RunnerFindings {
    findings ??= summarise(tally, distance);
    const scorers = scoring.summary();
    return {
      ...findings,
      measures: scoring.tileMeans(scorers?.metrics),
      scenery: inspector && summariseScenery(inspector),
      oracle: analysis && summariseOracle(truth.stretches(), truth.waitingFrom()),
      scoreboard: analysis && summariseScoreboard(truth, shapeLibrary()),
      difficulty: hasDifficulty ? summariseDifficulty(truth.stretches()) : null,
      labels: labels.findings(),
      scorers: scorers && scorerFindings(scorers, comparisons()),
    };
  }

  const queries: RunnerQueries = {
    truth,
    scoring,
    scoreboard() {
      const [scores, scorers] = [summariseScoreboard(truth, shapeLibrary()), scoring.summary()];
      return { scores, labels: labels.findings(), scorers, extras: extras(scores, scorers) };
    },
    attempts,
    difficulty: () => (hasDifficulty ? difficultyView(header.sessionId, truth.stretches(), attempts()) : null),
    route(id) {
      const found = truth.stretches().find(({ stretch }) => stretch.id === id);
      return found ? routeView(found, truth.questionOf(found), header.content.catalogue) : null;
    },
    stretch(id) {
      const found = truth.stretches().find(({ stretch }) => stretch.id === id);
      return found
        ? viewOf(
            found,
            shapeLibrary(),
            truth.answers.scorers('detector').map(({ name }) => name),
          )
        : null;
    },
  };

  return {
    queries,
    analysis,
    sideFiles: [...(analysis ? [analysis.file] : []), truth.answers.file, ...labels.sideFiles],
    apply(event) {
      findings = null;
      applyEvent(tally, event);
      truth.apply(event);
      attemptLog.apply(event);
      inspector?.apply(event);
    },
    finish() {
      truth.finish();
      scoring.finish();
    },
    summary,
    dashboard(progress, intervals) {
      const whole = intervals ? summary(progress) : null;
      const oracle = analysis && summariseOracle(truth.stretches(), truth.waitingFrom());
      return {
        subject: ownContentName(header.content) ?? undefined,
        metrics: metricFigures(tally, whole?.estimates ?? estimateMetrics(tally, false), oracle, intervals),
        details: [
          ...(oracle ? truthFigures(oracle, whole?.scoreboard ?? null) : []),
          ...scorerFigures(whole?.scorers ?? null),
          ...(hasDifficulty ? difficultyFigures(truth.stretches()) : []),
          ...detailFigures(tally),
          // Measuring tiles is too slow for a live frame, so it waits for a pause, as intervals do.
          ...(whole ? tileFigures(whole.measures, whole.scorers) : []),
          ...(inspector ? tracksideFigures(inspector) : []),
        ],
        caveats: [
          ...unjudgedCaveats(oracle),
          ...(whole?.scoreboard ? undecidedCaveats(whole.scoreboard) : []),
          ...(oracle && whole?.scoreboard ? recallCaveats(oracle, whole.scoreboard) : []),
          ...(hasDifficulty ? [DIFFICULTY_CAVEAT] : []),
          ...unionCaveats(Object.keys(whole?.scoreboard?.corridor.detectors ?? {})),
          ...missingAnswerCaveats(whole?.scorers ?? null),
        ],
        charts: {
          scanCost: scanCostChart(tally),
          track: withDetectorLanes(trackChart(tally), truth),
          nearby: withDetectorLanes(nearbyChart(tally), truth),
        },
        oracle,
        difficulty: hasDifficulty
          ? difficultyCurve(difficultyRows(truth.stretches(), attempts()), truth.judgedSpan(), tally.positions?.player)
          : null,
        recordCount: tally.records.all.length,
        recordsRevision: tally.records.revision + truth.revision,
      };
    },
    records(query) {
      const page = tally.records.page(query);
      if (page.rows.length > 0) truth.stretches();
      const rows = page.rows.map((row) => ({
        ...row,
        stretch: recordVerdicts(truth, row),
        ...(query.plans && { plan: planView(tally, shapeLibrary(), [row]) }),
      }));
      return { ...page, rows };
    },
    tables: () => [
      ...runnerTables(tally, truth, scoring),
      ...truthTables(truth, scoring, attempts(), analysis && summariseScoreboard(truth, shapeLibrary())),
      ...labels.tables(),
      ...scorerTables(scoring.summary(), comparisons()),
      ...(inspector ? sceneryCsvTables(inspector) : []),
    ],
    report(progress) {
      const whole = summary(progress);
      const added = whole.scoreboard && whole.scorers && extras(whole.scoreboard, whole.scorers);
      const difficulty = hasDifficulty
        ? [difficultySection(truth, attempts(), header.config.difficulty.timingError)]
        : [];
      return withScenery(runnerReport(tally, whole, shapeLibrary(), truth, added, difficulty), inspector);
    },
  };
}
