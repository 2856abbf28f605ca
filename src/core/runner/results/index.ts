import type { Results, ScenarioResults } from '../../session/results';
import type { RunnerHeader } from '../content';
import { createGroundTruth, type GroundTruth } from '../truth/ground-truth';
import { summariseOracle, summariseScoreboard } from '../truth/summary';
import { buildShapeLibrary, type ShapeLibrary } from '../world/shapes';
import { nearbyChart, scanCostChart, trackChart } from './charts';
import { estimateMetrics } from './estimates';
import { detailFigures, metricFigures } from './figures';
import { planView } from './plan-view';
import type { BlockageRecord } from './records';
import { runnerReport } from './report';
import { type RunnerFindings, summarise } from './summary';
import { runnerTables } from './tables';
import { applyEvent, createRunnerTally } from './tally';

interface RunnerResults extends ScenarioResults<RunnerFindings, BlockageRecord> {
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
      oracle: analysis && summariseOracle(truth.stretches()),
      scoreboard: analysis && summariseScoreboard(truth, shapeLibrary()),
    };
  }

  return {
    truth,
    analysis,
    sideFiles: analysis ? [analysis.file] : [],
    apply(event) {
      findings = null;
      applyEvent(tally, event);
      truth.apply(event);
    },
    summary,
    dashboard: (progress, intervals) => ({
      metrics: metricFigures(tally, intervals ? summary(progress).estimates : estimateMetrics(tally, false)),
      details: detailFigures(tally),
      charts: { scanCost: scanCostChart(tally), track: trackChart(tally), nearby: nearbyChart(tally) },
      recordCount: tally.records.all.length,
      recordsRevision: tally.records.revision,
    }),
    records(query) {
      const page = tally.records.page(query);
      if (!query.plans) return page;
      return { ...page, rows: page.rows.map((row) => ({ ...row, plan: planView(tally, shapeLibrary(), [row]) })) };
    },
    tables: () => runnerTables(tally, shapeLibrary()),
    report: (progress) => runnerReport(tally, summary(progress), shapeLibrary()),
  };
}
