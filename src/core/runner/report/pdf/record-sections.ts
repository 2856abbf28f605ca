// The report's plan views and its list of records.
import { formatNumber, formatSpan } from '../../../analysis/format';
import {
  cappedTable,
  numberColumn,
  type ReportPanel,
  type ReportSection,
  textColumn,
} from '../../../analysis/report-document';
import { groupBy } from '../../../group-by';
import { type BlockageRecord, culpritObjects, type StretchVerdicts } from '../../evaluation/tallies/records';
import type { RunnerTally } from '../../evaluation/tallies/tally';
import type { GroundTruth } from '../../evaluation/truth/ground-truth';
import type { Culprit } from '../../model/events';
import type { ShapeLibrary } from '../../model/shapes';
import { recordVerdicts } from '../oracle-views';
import { planView } from '../plan-view';

/** About ten pages. */
const MAX_PLANS = 60;
const MAX_CULPRITS = 3;

const PLAN_KEY =
  'Each flagged segment is seen from above and from the side as it was generated, before any removal. The player runs to the right, and the axes are in metres. The black box is the scanned corridor, on grey ground; white means no ground. Culprits are red, darker in the parts that were found, hazards pink and other objects grey; a dashed part is wholly above the player’s head. Bars mark the rays that hit, blue for the aerial agent and amber for the ground agent, and a triangle the first row that failed. From the side, dark parts reach into the corridor, and pale parts lie beside it.';

function culpritList(culprits: Culprit[]): string {
  const kinds = [...groupBy(culprits, ({ prefab, removed }) => `${prefab} (${removed ? 'removed' : 'kept'})`)];
  const names = kinds.slice(0, MAX_CULPRITS).map(([name, { length }]) => (length > 1 ? `${length} × ${name}` : name));
  const more = kinds.slice(MAX_CULPRITS).flatMap(([, alike]) => alike).length;
  return names.join(', ') + (more > 0 ? ` and ${more} more` : '') || 'none named';
}

function detectorNames({ agent, detectors }: BlockageRecord): string {
  return detectors.map((detector) => detector.slice(agent.length + 1)).join(', ');
}

/** One word where the two scopes agree. */
function verdictsText({ stretch }: BlockageRecord): string {
  return [...new Set([stretch?.corridor, stretch?.track])].join(', ');
}

function scopedVerdicts({ corridor, track }: StretchVerdicts): string {
  return corridor === track ? `${track} in both scopes` : `corridor ${corridor}, track ${track}`;
}

function panel(tally: RunnerTally, shapes: ShapeLibrary, records: BlockageRecord[]): ReportPanel {
  const [{ segmentStart, scanner, theme, stretch }] = records;
  const verdicts = stretch?.corridor ? ` · ${scopedVerdicts(stretch)}` : '';
  const decimals = Number.isInteger(scanner.segmentLength) ? 0 : 1;
  const findings = records.map((record) => `#${record.id} ${record.agent}: ${detectorNames(record)}`);
  const culprits = culpritObjects({ culprits: records.flatMap((record) => record.culprits) });
  return {
    title: `${formatSpan([segmentStart, segmentStart + scanner.segmentLength], 'm', decimals)}${verdicts || ` · ${theme}`}`,
    chart: planView(tally, shapes, records),
    caption: `${findings.join(' · ')}\nCulprits: ${culpritList(culprits)}`,
  };
}

function planSection(tally: RunnerTally, shapes: ShapeLibrary, all: readonly BlockageRecord[]): ReportSection {
  const bySegment = groupBy(all, (record) => record.segment);
  const places = [...bySegment.values()].sort(([a], [b]) => a.segment - b.segment);
  const count = Math.min(places.length, MAX_PLANS);
  const shown = Array.from({ length: count }, (_, i) => places[Math.floor((i * places.length) / count)]);
  const omitted =
    count < places.length
      ? ` Of ${formatNumber(places.length)} flagged segments, ${count} are drawn, evenly spaced through the list. The others are in blockages.csv and culprits.csv in the CSV export.`
      : '';
  return {
    title: 'Plan views',
    blocks: [
      {
        kind: 'paragraph',
        text: PLAN_KEY + omitted,
      },
      { kind: 'panels', panels: shown.map((records) => panel(tally, shapes, records)) },
    ],
  };
}

function listSection(records: readonly BlockageRecord[], hasVerdicts: boolean): ReportSection {
  const columns = [
    numberColumn('#', 2.6),
    numberColumn('At (m)', 4.2),
    textColumn('Agent', 3.9),
    textColumn('Detectors', 6.2),
    textColumn('Theme', 4.2),
    textColumn('Culprits', hasVerdicts ? 12.4 : 14),
    ...(hasVerdicts ? [textColumn('Corridor,\ntrack', 5.6)] : []),
    numberColumn('Time\n(s)', 3.8),
    numberColumn('Warning\n(s)', 5),
    numberColumn('Rays', 3.1),
  ];
  const toRow = (record: BlockageRecord): string[] => [
    String(record.id),
    formatNumber(record.segmentStart),
    record.agent,
    detectorNames(record),
    record.theme,
    culpritList(culpritObjects(record)),
    ...(hasVerdicts ? [verdictsText(record)] : []),
    formatNumber(record.seconds, 1),
    formatNumber(record.warningSeconds, 1),
    formatNumber(record.cost.rays),
  ];
  return { title: 'Blockage records', blocks: cappedTable(columns, records, toRow, 'blockages.csv') };
}

export function recordSections(tally: RunnerTally, shapes: ShapeLibrary, truth: GroundTruth): ReportSection[] {
  truth.stretches();
  const records = tally.records.all.map((record) => ({ ...record, stretch: recordVerdicts(truth, record) }));
  return records.length === 0
    ? []
    : [planSection(tally, shapes, records), listSection(records, truth.analysis !== null)];
}
