import { createInspector } from '../../scenery/inspector/inspector';
import { sceneryCsvTables } from '../../scenery/results/scenery-csv';
import { summariseScenery } from '../../scenery/results/summary';
import type { Results, ScenarioResults } from '../../session/results';
import { createSessionLabels } from '../evaluation/labels/session-labels';
import { estimateMetrics } from '../evaluation/tallies/estimates';
import { applyEvent, createRunnerTally } from '../evaluation/tallies/tally';
import { createGroundTruth, type GroundTruth } from '../evaluation/truth/ground-truth';
import { summariseOracle, summariseScoreboard } from '../evaluation/truth/oracle-summary';
import type { RunnerHeader } from '../model/content';
import { buildShapeLibrary, type ShapeLibrary } from '../model/shapes';
import { nearbyChart, scanCostChart, trackChart } from './charts';
import { truthTables } from './csv/oracle';
import { runnerTables } from './csv/runner';
import { detailFigures, metricFigures } from './figures';
import { recordVerdicts, truthFigures, truthList } from './oracle-views';
import { recallCaveats } from './pdf/oracle-sections';
import { runnerReport } from './pdf/session-report';
import { planView } from './plan-view';
import { type RunnerFindings, summarise } from './summary';
import { tracksideFigures, withScenery } from './trackside-report';

interface RunnerResults extends ScenarioResults<RunnerFindings> {
  readonly truth: GroundTruth;
}

/** A session's stretches and what is known of each; null for another scenario. */
export function groundTruthOf({ own }: Results): GroundTruth | null {
  return (own as Partial<RunnerResults>).truth ?? null;
}

export function createRunnerResults(header: RunnerHeader): RunnerResults {
  const tally = createRunnerTally(header);
  const truth = createGroundTruth(tally, shapeLibrary);
  const { analysis } = truth;
  const labels = createSessionLabels(header, truth);
  const inspector = header.config.scenery.enabled ? createInspector(header.content.scenery) : null;
  // Both are dear, and made only when asked for. The findings stand until the next event.
  let shapes: ShapeLibrary | null = null;
  let findings: ReturnType<typeof summarise> | null = null;

  function shapeLibrary(): ShapeLibrary {
    shapes ??= buildShapeLibrary(header.content.catalogue);
    return shapes;
  }

  function summary({ distance }: { distance: number }): RunnerFindings {
    findings ??= summarise(tally, distance);
    return {
      ...findings,
      scenery: inspector && summariseScenery(inspector),
      oracle: analysis && summariseOracle(truth.stretches()),
      scoreboard: analysis && summariseScoreboard(truth, shapeLibrary()),
      labels: labels.findings(),
    };
  }

  return {
    truth,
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
      const oracle = analysis && summariseOracle(truth.stretches());
      return {
        metrics: metricFigures(tally, whole?.estimates ?? estimateMetrics(tally, false)),
        details: [
          ...(oracle ? truthFigures(oracle, whole?.scoreboard ?? null) : []),
          ...detailFigures(tally),
          ...(inspector ? tracksideFigures(inspector) : []),
        ],
        caveats: oracle && whole?.scoreboard ? recallCaveats(oracle, whole.scoreboard) : [],
        charts: { scanCost: scanCostChart(tally), track: trackChart(tally), nearby: nearbyChart(tally) },
        own: oracle,
        recordCount: tally.records.all.length,
        recordsRevision: tally.records.revision + truth.revision,
      };
    },
    records(query) {
      if (query.list === 'labels') return { total: 1, offset: 0, rows: [labels.findings()] };
      if (query.list) return truthList(truth, shapeLibrary(), query);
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
