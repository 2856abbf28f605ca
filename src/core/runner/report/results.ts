import { createInspector } from '../../scenery/inspector/inspector';
import { sceneryCsvTables } from '../../scenery/results/scenery-csv';
import { summariseScenery } from '../../scenery/results/summary';
import type { Dashboard, Results, ScenarioResults } from '../../session/results';
import { summariseDifficulty } from '../difficulty/result';
import { createSessionLabels } from '../evaluation/labels/session-labels';
import { estimateMetrics } from '../evaluation/tallies/estimates';
import { applyEvent, createRunnerTally } from '../evaluation/tallies/tally';
import { createGroundTruth, type GroundTruth } from '../evaluation/truth/ground-truth';
import type { OracleSummary } from '../evaluation/truth/oracle-summary';
import { summariseOracle, summariseScoreboard } from '../evaluation/truth/oracle-summary';
import type { RunnerHeader } from '../model/content';
import { buildShapeLibrary, type ShapeLibrary } from '../model/shapes';
import { nearbyChart, scanCostChart, trackChart } from './charts';
import { truthTables } from './csv/oracle';
import { runnerTables } from './csv/runner';
import { detailFigures, metricFigures, tileFigures } from './figures';
import { missingDetectorCaveats, unionCaveats } from './oracle-definitions';
import { recordVerdicts, type ScoreboardView, type StretchView, truthFigures, viewOf } from './oracle-views';
import { recallCaveats } from './pdf/oracle-sections';
import { runnerReport } from './pdf/session-report';
import { planView } from './plan-view';
import { ownContentName } from './playability';
import { undecidedCaveats, unjudgedCaveats } from './ruling-text';
import { type RunnerFindings, summarise } from './summary';
import { tracksideFigures, withScenery } from './trackside-report';

/** What only a runner's results can answer. */
export interface RunnerQueries {
  readonly truth: GroundTruth;
  scoreboard(): ScoreboardView;
  stretch(id: string): StretchView | null;
}

export interface RunnerDashboard extends Dashboard {
  /** Null with the oracle off. */
  oracle: OracleSummary | null;
  /** A sentence for each detector that watched the session but that this version lacks. */
  missingDetectors: string[];
}

/** Null for another scenario. */
export function runnerQueriesOf({ scenario, queries }: Results): RunnerQueries | null {
  return scenario === 'runner' ? (queries as RunnerQueries) : null;
}

export function groundTruthOf(results: Results): GroundTruth | null {
  return runnerQueriesOf(results)?.truth ?? null;
}

export function createRunnerResults(header: RunnerHeader): ScenarioResults<RunnerFindings> {
  const tally = createRunnerTally(header);
  const truth = createGroundTruth(tally, shapeLibrary);
  const { analysis } = truth;
  const missingDetectors = missingDetectorCaveats(header);
  const labels = createSessionLabels(header, truth);
  const inspector = header.config.scenery.enabled ? createInspector(header.content.scenery) : null;
  // Both are slow to make, so they wait until they are asked for. The findings are kept until the next event.
  let shapes: ShapeLibrary | null = null;
  let findings: ReturnType<typeof summarise> | null = null;

  function shapeLibrary(): ShapeLibrary {
    shapes ??= buildShapeLibrary(header.content.catalogue);
    return shapes;
  }

  function summary({ distance }: { distance: number }): RunnerFindings {
    findings ??= summarise(tally, distance, shapeLibrary());
    return {
      ...findings,
      scenery: inspector && summariseScenery(inspector),
      oracle: analysis && summariseOracle(truth.stretches(), truth.waitingFrom()),
      scoreboard: analysis && summariseScoreboard(truth, shapeLibrary()),
      difficulty: analysis && header.config.difficulty.enabled ? summariseDifficulty(truth.stretches()) : null,
      labels: labels.findings(),
    };
  }

  const queries: RunnerQueries = {
    truth,
    scoreboard: () => ({ scores: summariseScoreboard(truth, shapeLibrary()), labels: labels.findings() }),
    stretch(id) {
      const found = truth.stretches().find(({ stretch }) => stretch.id === id);
      return found ? viewOf(found, shapeLibrary()) : null;
    },
  };

  return {
    queries,
    analysis,
    sideFiles: [...(analysis ? [analysis.file] : []), ...labels.sideFiles],
    apply(event) {
      findings = null;
      applyEvent(tally, event);
      truth.apply(event);
      inspector?.apply(event);
    },
    finish: truth.finish,
    summary,
    dashboard(progress, intervals) {
      const whole = intervals ? summary(progress) : null;
      const oracle = analysis && summariseOracle(truth.stretches(), truth.waitingFrom());
      return {
        subject: ownContentName(header.content) ?? undefined,
        metrics: metricFigures(tally, whole?.estimates ?? estimateMetrics(tally, false), oracle, intervals),
        details: [
          ...(oracle ? truthFigures(oracle, whole?.scoreboard ?? null) : []),
          ...detailFigures(tally),
          // Measuring tiles is too slow for a live frame, so it waits for a pause, as intervals do.
          ...(whole ? tileFigures(whole.measures) : []),
          ...(inspector ? tracksideFigures(inspector) : []),
        ],
        caveats: [
          ...unjudgedCaveats(oracle),
          ...(whole?.scoreboard ? undecidedCaveats(whole.scoreboard) : []),
          ...(oracle && whole?.scoreboard ? recallCaveats(oracle, whole.scoreboard) : []),
          ...unionCaveats(Object.keys(whole?.scoreboard?.corridor.detectors ?? {})),
          ...missingDetectors,
        ],
        charts: { scanCost: scanCostChart(tally), track: trackChart(tally), nearby: nearbyChart(tally) },
        oracle,
        missingDetectors,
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
      ...runnerTables(tally, shapeLibrary(), truth),
      ...truthTables(truth, analysis && summariseScoreboard(truth, shapeLibrary())),
      ...labels.tables(),
      ...(inspector ? sceneryCsvTables(inspector) : []),
    ],
    report: (progress) => withScenery(runnerReport(tally, summary(progress), shapeLibrary(), truth), inspector),
  };
}
