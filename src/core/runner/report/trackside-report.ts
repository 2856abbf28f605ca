// What the inspector adds to the results of a runner session that has scenery.
import type { Figure } from '../../analysis/figure';
import type { Inspector } from '../../scenery/inspector/inspector';
import { SCENERY_DEFINITIONS, sceneryFigures } from '../../scenery/results/figures';
import { describeFindings, findingSections, sceneryOptions } from '../../scenery/results/report-sections';
import { summariseScenery } from '../../scenery/results/summary';
import type { ScenarioReport } from '../../session/results';

const SHOWN = ['placements', 'overlaps', 'cooldownViolations', 'starvedPicks'] as const;

export function tracksideFigures(inspector: Inspector): Figure[] {
  return sceneryFigures(summariseScenery(inspector), SHOWN, 'scenery');
}

export function withScenery(report: ScenarioReport, inspector: Inspector | null): ScenarioReport {
  if (!inspector) return report;
  const options = [...report.options, ...sceneryOptions(inspector.tables)];
  // The scenery changes no result, so it is worth a section only if something is wrong with it.
  if (inspector.findings.listed.length === 0) return { ...report, options };
  const text = `The scenery beside the track has no colliders, and changes none of the results above. ${describeFindings(summariseScenery(inspector))}`;
  const figures = tracksideFigures(inspector);
  return {
    ...report,
    findings: [
      ...report.findings,
      {
        title: 'Scenery',
        blocks: [
          { kind: 'paragraph', text },
          { kind: 'figures', figures },
        ],
      },
    ],
    listings: [...report.listings, ...findingSections(inspector)],
    definitions: [...report.definitions, ...SHOWN.map((name) => SCENERY_DEFINITIONS[name])],
    options,
  };
}
