// A train session's results, which all come from the inspector.
import { formatCount, formatNumber } from '../../analysis/format';
import type { ScenarioReport, ScenarioResults } from '../../session/results';
import type { SceneryFinding } from '../inspector/findings';
import { createInspector, type Inspector } from '../inspector/inspector';
import { journeyChart, mixChart, occupancyChart } from '../results/charts';
import { DETAIL_FIGURES, HEADLINE_FIGURES, SCENERY_DEFINITIONS, sceneryFigures } from '../results/figures';
import {
  areaSection,
  countFaults,
  describeFindings,
  findingSections,
  mixSection,
  sceneryOptions,
} from '../results/report-sections';
import { sceneryCsvTables } from '../results/scenery-csv';
import { type ScenerySummary, summariseScenery } from '../results/summary';
import type { TrainHeader } from './content';

/** How many types fit in the dashboard's panel. */
const DASHBOARD_TYPES = 5;

/** Every summary has these keys, so that one script can read any session's. */
const RUNNER_ONLY = {
  tiles: null,
  objectsPlaced: null,
  objectsRemoved: null,
  aerial: null,
  ground: null,
  metrics: null,
  oracle: null,
};

type TrainSummary = typeof RUNNER_ONLY & { scenery: ScenerySummary };

function trainReport(inspector: Inspector): ScenarioReport {
  const summary = summariseScenery(inspector);
  const faults = countFaults(summary);
  const placements = formatCount(summary.placements, 'placement');
  const caption =
    'Where the area changed on each side, and where the inspector has findings. The area names are for the right side.';
  return {
    verdict: {
      headline:
        faults > 0 ? `${formatCount(faults, 'fault')} in ${placements}` : `No faults were found in ${placements}`,
      text: describeFindings(summary),
    },
    facts: [
      ['Tables', inspector.tables.name],
      ['Pool', `${formatNumber(summary.poolSize)} objects in ${formatCount(summary.lanes, 'lane')}`],
    ],
    metrics: sceneryFigures(summary, [...HEADLINE_FIGURES, 'misfits', 'meanOccupancy', 'peakOccupancy']),
    overview: [{ kind: 'chart', chart: journeyChart(inspector), height: 110, caption }],
    cautions: [],
    findings: [mixSection(inspector), areaSection(inspector)],
    listings: findingSections(inspector),
    definitions: Object.values(SCENERY_DEFINITIONS),
    options: sceneryOptions(inspector.tables),
    attendedSettings: [],
    wasPlayed: inspector.areaChanges.some(({ trigger }) => trigger === 'button'),
  };
}

export function createTrainResults({ content }: TrainHeader): ScenarioResults<TrainSummary, SceneryFinding> {
  const inspector = createInspector(content.scenery);
  const { findings } = inspector;
  return {
    apply: inspector.apply,
    summary: () => ({ ...RUNNER_ONLY, scenery: summariseScenery(inspector) }),
    dashboard() {
      const summary = summariseScenery(inspector);
      return {
        metrics: sceneryFigures(summary, HEADLINE_FIGURES),
        details: sceneryFigures(summary, DETAIL_FIGURES),
        caveats: [],
        charts: {
          journey: journeyChart(inspector),
          mix: mixChart(inspector, DASHBOARD_TYPES),
          occupancy: occupancyChart(inspector),
        },
        recordCount: findings.listed.length,
        recordsRevision: findings.listed.length,
      };
    },
    records: findings.page,
    tables: () => sceneryCsvTables(inspector),
    report: () => trainReport(inspector),
  };
}
