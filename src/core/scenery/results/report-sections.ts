// The scenery's sections of a report.
import { formatCount, formatNumber, formatValue } from '../../analysis/format';
import { cappedTable, numberColumn, type ReportSection, textColumn } from '../../analysis/report-document';
import type { ScenarioReport } from '../../session/results';
import { ticksToSeconds } from '../../session/time';
import { MAX_LISTED } from '../inspector/findings';
import type { Inspector } from '../inspector/inspector';
import { laneName } from '../layout';
import { BUILT_IN } from '../read-tables';
import type { SceneryTables } from '../scenery-tables';
import { mixChart, occupancyChart } from './charts';
import { type ScenerySummary, summariseItems } from './summary';

const CHARTED_TYPES = 16;

export function countFaults({ overlaps, misfits, cooldownViolations, poolFaults }: ScenerySummary): number {
  return overlaps + misfits + cooldownViolations + poolFaults;
}

export function describeFindings(summary: ScenerySummary): string {
  const { overlaps, misfits, cooldownViolations, poolFaults, starvedPicks } = summary;
  const faults = `${formatCount(overlaps, 'overlap')}, ${formatCount(misfits, 'misfit')}, ${formatCount(cooldownViolations, 'cooldown violation')} and ${formatCount(poolFaults, 'pool fault')}`;
  const supply =
    starvedPicks > 0
      ? `A wanted type had run out at ${formatCount(starvedPicks, 'pick')}; add more copies of it.`
      : 'No wanted type ever ran out.';
  return `Reading the log alone, the inspector found ${faults}. ${supply}`;
}

export function mixSection(inspector: Inspector): ReportSection {
  const items = summariseItems(inspector).filter((item) => item.picks + item.starvedPicks > 0 || item.requestedShare);
  const percent = (share: number | null): string => formatValue(share, '%', 1);
  return {
    title: 'Mix and pool',
    blocks: [
      {
        kind: 'chart',
        chart: mixChart(inspector, CHARTED_TYPES),
        height: 70 + 13 * Math.min(CHARTED_TYPES, items.length),
        caption:
          'The most requested types. One with a long cooldown or too few copies is picked less often than requested.',
      },
      { kind: 'chart', chart: occupancyChart(inspector), height: 120, caption: 'Objects in use along the journey.' },
      ...cappedTable(
        [
          textColumn('Type', 2),
          ...['Picks', 'Requested', 'Realised', 'Copies', 'Mean in use', 'Peak in use', 'Starved'].map((label) =>
            numberColumn(label),
          ),
        ],
        items,
        (item) => [
          item.name,
          formatNumber(item.picks),
          percent(item.requestedShare),
          percent(item.realisedShare),
          formatNumber(item.copies),
          formatNumber(item.meanInUse, 1),
          formatNumber(item.peakInUse),
          formatNumber(item.starvedPicks),
        ],
        'scenery-items.csv',
      ),
    ],
  };
}

export function areaSection({ areaChanges }: Inspector): ReportSection {
  return {
    title: 'Areas',
    blocks: cappedTable(
      [
        textColumn('Area', 2),
        textColumn('Side'),
        textColumn('Trigger'),
        ...['Time (s)', 'At (m)', 'Blend (s)', 'To show (s)'].map((label) => numberColumn(label)),
      ],
      areaChanges,
      ({ area, sides, trigger, tick, travel, seconds, secondsToShow }) => [
        area,
        sides.length > 1 ? 'both' : sides.join(),
        trigger,
        formatNumber(ticksToSeconds(tick), 1),
        formatNumber(travel),
        formatNumber(seconds, 1),
        secondsToShow === null ? '–' : formatNumber(secondsToShow, 1),
      ],
      'scenery-areas.csv',
    ),
  };
}

/** Empty if there are no findings. */
export function findingSections({ findings }: Inspector): ReportSection[] {
  if (findings.listed.length === 0) return [];
  const text = `An item's starved picks are listed as one finding until 10 s pass without any. All findings are counted, and the first ${formatNumber(MAX_LISTED)} of each kind are kept.`;
  const table = cappedTable(
    [
      numberColumn('No.', 0.6),
      numberColumn('Time (s)'),
      textColumn('Kind'),
      textColumn('Lane'),
      textColumn('Type', 1.4),
      textColumn('What', 6),
    ],
    findings.listed,
    ({ id, seconds, kind, lane, item, message }) => [
      String(id),
      formatNumber(seconds, 1),
      kind,
      laneName(lane),
      item,
      message,
    ],
    'scenery-findings.csv',
  );
  return [{ title: "The inspector's findings", blocks: [{ kind: 'paragraph', text }, ...table] }];
}

/** What `outrider run` needs in order to use these tables again. */
export function sceneryOptions({ name }: SceneryTables): ScenarioReport['options'] {
  if (name === BUILT_IN) return [];
  return [
    { flag: '--scenery', value: name, note: "The scenery's tables are also kept whole in the log's first line." },
  ];
}
