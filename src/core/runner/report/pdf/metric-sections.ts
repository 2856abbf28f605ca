// The report's sections on playability, agreement, the player and cost.
import type { RatesChart } from '../../../analysis/chart';
import { formatCount, formatNumber, formatSpan, formatValue } from '../../../analysis/format';
import { numberColumn, type ReportBlock, type ReportSection, textColumn } from '../../../analysis/report-document';
import type { Rate } from '../../../analysis/statistics';
import { agentOf } from '../../detectors/list';
import { culpritObjects } from '../../evaluation/tallies/records';
import type { RunnerTally } from '../../evaluation/tallies/tally';
import { type Agent, PAPER_DETECTORS } from '../../model/events';
import { AGENT_LABELS, enabledAgents, rayBound, scanCostChart } from '../charts';
import type { RunnerFindings } from '../summary';

const MAX_PREFABS = 10;

function rateCells({ value, interval, count, total }: Rate, unit: string, decimals: number): string[] {
  return [
    formatValue(value, unit, decimals),
    interval ? formatSpan(interval, unit, decimals) : '',
    `${formatNumber(count)} of ${formatNumber(total)}`,
  ];
}

function ratesChart(title: string, rates: [label: string, agent: Agent, rate: Rate][]): RatesChart {
  const rows = rates.flatMap(([label, agent, { value, interval }]) =>
    value === null ? [] : { label, series: AGENT_LABELS[agent], tone: agent, value, interval },
  );
  return { kind: 'rates', title, xLabel: 'Segments flagged (%)', rows };
}

function detectorBlocks(agents: Agent[], { detectors }: RunnerFindings): ReportBlock[] {
  return [
    { kind: 'subheading', text: 'By detector: rays and overlap in the corridor, the navmesh across the track' },
    {
      kind: 'table',
      columns: [
        textColumn('Detector', 1.6),
        numberColumn('Block rate'),
        numberColumn('95% interval', 1.3),
        numberColumn('Segments', 1.5),
        numberColumn('Records'),
      ],
      rows: PAPER_DETECTORS.map((name) =>
        agents.includes(agentOf(name))
          ? [name, ...rateCells(detectors[name].blockRate, '%', 1), formatNumber(detectors[name].records)]
          : [name, 'off', '', '', ''],
      ),
    },
  ];
}

function themeBlocks(agents: Agent[], findings: RunnerFindings): ReportBlock[] {
  const themes = Object.entries(findings.themes);
  const chart = ratesChart(
    'Block rate in each theme, corridor scope',
    themes.flatMap(([name, theme]) =>
      agents.map((agent): [string, Agent, Rate] => [name, agent, theme.blockRate[agent]]),
    ),
  );
  const shown = new Set(chart.rows.map((row) => row.label)).size;
  const caption = 'Block rate in each theme that was scanned, corridor scope, with its 95% interval.';
  const share = ({ value, count, total }: Rate): string =>
    value === null ? 'not scanned' : `${formatValue(value, '%', 1)} (${formatNumber(count)} of ${formatNumber(total)})`;
  return [
    { kind: 'subheading', text: 'By theme, corridor scope' },
    ...(shown > 1 ? [{ kind: 'chart' as const, chart, height: Math.min(600, 52 + 19 * shown), caption }] : []),
    {
      kind: 'table',
      columns: [
        textColumn('Theme', 1.3),
        ...['Tiles', 'Objects', 'Removed', 'Entropy'].map((label) => numberColumn(label)),
        ...agents.map((agent) => numberColumn(`Blocked, ${agent}`, 2.3)),
      ],
      rows: themes.map(([name, theme]) => [
        name,
        ...[theme.tiles, theme.objectsPlaced, theme.objectsRemoved].map((count) => formatNumber(count)),
        formatNumber(theme.prefabEntropy, 3),
        ...agents.map((agent) => share(theme.blockRate[agent])),
      ]),
    },
  ];
}

function prefabBlocks({ records, track }: RunnerTally): ReportBlock[] {
  const named = new Set(records.all.flatMap((record) => culpritObjects(record).map((culprit) => culprit.object)));
  const prefabs = new Map<string, { placed: number; named: number; removed: number }>();
  for (const { object, removal } of track.objects.values()) {
    const counts = prefabs.get(object.name) ?? { placed: 0, named: 0, removed: 0 };
    prefabs.set(object.name, counts);
    counts.placed++;
    if (named.has(object.id)) counts.named++;
    if (removal) counts.removed++;
  }
  const ranked = [...prefabs].filter(([, counts]) => counts.named > 0).sort(([, a], [, b]) => b.named - a.named);
  if (ranked.length === 0) return [];
  return [
    {
      kind: 'subheading',
      text:
        ranked.length > MAX_PREFABS
          ? `The ${MAX_PREFABS} prefabs most often named, of ${ranked.length}`
          : 'Prefabs named as culprits',
    },
    {
      kind: 'table',
      columns: [
        textColumn('Prefab', 2),
        numberColumn('Objects placed'),
        numberColumn('Named in a record'),
        numberColumn('Removed'),
      ],
      rows: ranked
        .slice(0, MAX_PREFABS)
        .map(([name, counts]) => [name, ...Object.values(counts).map((count) => formatNumber(count))]),
    },
  ];
}

function agreementSection({ detectorPairs }: RunnerFindings): ReportSection[] {
  const pairs = detectorPairs.filter(({ jaccard }) => jaccard.value !== null);
  if (pairs.length === 0) return [];
  const omitted =
    pairs.length < detectorPairs.length
      ? ' A pair is left out if one detector was off, or neither flagged such a segment.'
      : '';
  const text = `The two agents use the same overlap box, so they agree almost by construction. J for each pair of detectors shows where the methods differ: the segments of the corridor that both flagged ÷ those that either did, among the segments that both could see.${omitted}`;
  return [
    {
      title: 'Agreement between detectors',
      blocks: [
        { kind: 'paragraph', text },
        {
          kind: 'table',
          columns: [
            textColumn('Detector', 1.3),
            textColumn('Compared with', 1.3),
            numberColumn('J', 0.7),
            numberColumn('95% interval', 1.2),
            numberColumn('Both of either', 1.3),
          ],
          rows: pairs.map(({ a, b, jaccard }) => [a, b, ...rateCells(jaccard, '', 3)]),
        },
      ],
    },
  ];
}

function costSection(tally: RunnerTally, findings: RunnerFindings): ReportSection {
  const agents = enabledAgents(tally);
  const { bakes } = findings;
  const millis = (micros: number | null): string => formatValue(micros === null ? null : micros / 1000, 'ms', 1);
  const caption = `Rays cast for each segment, against the bound of ${formatNumber(rayBound(tally))}. Where a point stands for several segments, the line is their mean and the band their range.`;
  const rows = agents.map((agent) => {
    const { rays, maxRaysPerSegment, perSegment, perKm } = findings[agent];
    const wholes = [rays, maxRaysPerSegment, perKm.rays, perKm.boxes, perKm.micros].map((value) => formatNumber(value));
    const means = [perSegment.rays, perSegment.boxes, perSegment.micros].map((value) => formatNumber(value, 1));
    return [AGENT_LABELS[agent], ...wholes.toSpliced(2, 0, ...means)];
  });
  const labels = [
    'Rays\nin all',
    'Most rays\nin a scan',
    ...['segment', 'km'].flatMap((unit) => ['Rays', 'Boxes', 'µs'].map((cost) => `${cost} per\n${unit}`)),
  ];
  const exhaustive = agents.map((agent) => `${formatNumber(findings[agent].exhaustiveRays)} (${agent})`).join(' and ');
  const sentences = [
    tally.header.config.scanner.strategy === 'culled' &&
      `Exhaustive scans would have cast ${exhaustive} rays for the same findings.`,
    bakes.count > 0
      ? `${formatCount(bakes.count, 'navmesh bake')} voxelised ${formatCount(bakes.chunks, 'chunk')} in ${millis(bakes.micros)}, or ${millis(bakes.microsPerBake)} a bake: ${formatNumber(bakes.perKm.count, 1)} bakes and ${millis(bakes.perKm.micros)} for each km that the player ran.`
      : 'No navmesh was baked.',
  ];
  return {
    title: 'Cost of the agents',
    blocks: [
      { kind: 'chart', chart: scanCostChart(tally), height: 150, caption },
      {
        kind: 'table',
        columns: [textColumn('Agent'), ...labels.map((label) => numberColumn(label))],
        rows,
      },
      { kind: 'paragraph', text: sentences.filter(Boolean).join(' ') },
    ],
  };
}

function movementSection(agents: Agent[], { player, groundMoves }: RunnerFindings): ReportSection[] {
  const counts: [string, number][] = [
    ['Player contacts', player.contacts],
    ['Player falls', player.falls],
    ['Falls at a hazard', player.hazardHits],
    ['Falls by fatal contact', player.fatalContacts],
    ['Player stalls', player.stalls],
    ['Player skips', player.skips],
  ];
  if (agents.includes('ground')) {
    counts.push(
      ['Ground agent recoveries', groundMoves.recoveries],
      ['Ground agent warps', groundMoves.warps],
      ['Ground agent dead ends', groundMoves.deadEnds],
    );
  }
  if (player.secondsLost === 0 && counts.every(([, count]) => count === 0)) return [];
  const items = counts.map(([label, count]): [string, string] => [label, formatNumber(count)]);
  return [
    {
      title: 'Incidents on the way',
      blocks: [
        { kind: 'facts', items: items.toSpliced(4, 0, ['Player time lost', formatValue(player.secondsLost, 's', 1)]) },
        {
          kind: 'paragraph',
          text: 'In the CSV export, tiles.csv counts the player’s incidents on each tile, and incidents.csv gives each one’s place and time.',
        },
      ],
    },
  ];
}

export function findingSections(tally: RunnerTally, findings: RunnerFindings): ReportSection[] {
  const agents = enabledAgents(tally);
  if (agents.length === 0) return movementSection(agents, findings);
  return [
    {
      title: 'What the agents flagged',
      blocks: [...detectorBlocks(agents, findings), ...themeBlocks(agents, findings), ...prefabBlocks(tally)],
    },
    ...agreementSection(findings),
    ...movementSection(agents, findings),
    costSection(tally, findings),
  ];
}
