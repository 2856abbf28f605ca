import type { RatesChart, SeriesChart, StripChart } from '../../analysis/chart';
import type { Span } from '../../analysis/chart-basics';
import type { Inspector } from '../inspector/inspector';
import { SIDES, type Side } from '../scenery-tables';
import { summariseItems } from './summary';

/** Metres. Gives an empty strip a scale. */
const MIN_STRIP_LENGTH = 1000;
/** With more regions than this, each would be thinner than a line. */
const MAX_REGIONS = 300;
/** Findings are merged into this many places along the strip. */
const STRIP_CELLS = 240;

function areasAlong({ areaChanges }: Inspector, side: Side, end: number): StripChart['regions'] {
  const changes = areaChanges.filter(({ sides }) => sides.includes(side));
  return changes.map(({ area, travel }, i) => ({ label: area, span: [travel, changes[i + 1]?.travel ?? end] }));
}

/** The areas and the findings, along the journey. */
export function journeyChart(inspector: Inspector): StripChart {
  const start = inspector.areaChanges[0]?.travel ?? 0;
  const { travel } = inspector.totals;
  const domain: Span = [start, Math.max(travel, start + MIN_STRIP_LENGTH)];
  const cell = (domain[1] - start) / STRIP_CELLS;
  const covered: Span = [start, travel];
  const marksAt = (places: number[]): StripChart['lanes'][number]['marks'] =>
    [...new Set(places.map((place) => Math.min(STRIP_CELLS - 1, Math.floor((place - start) / cell))))].map((index) => ({
      span: [start + index * cell, start + (index + 1) * cell],
      share: 1,
    }));
  const findingsAt = (isStarved: boolean): number[] =>
    inspector.findings.listed.filter(({ kind }) => (kind === 'starved') === isStarved).map((one) => one.travel);
  const changesAt = (side: Side): number[] =>
    inspector.areaChanges.filter((one) => one.trigger !== 'fill' && one.sides.includes(side)).map((one) => one.travel);
  const regions = areasAlong(inspector, 'right', domain[1]);
  return {
    kind: 'strip',
    title: 'Changes of area, faults and starved picks along the journey',
    xLabel: 'Distance (m)',
    domain,
    lanes: [
      ...SIDES.map((side) => ({
        label: `Area, ${side}`,
        tone: 'player' as const,
        covered,
        marks: marksAt(changesAt(side)),
      })),
      { label: 'Faults', tone: 'alert', covered: null, marks: marksAt(findingsAt(false)) },
      { label: 'Starved', tone: 'ground', covered: null, marks: marksAt(findingsAt(true)) },
    ],
    regions: regions.length > MAX_REGIONS ? [] : regions,
    markers: [],
  };
}

export function occupancyChart({ occupancy }: Inspector): SeriesChart {
  const points = occupancy
    .list()
    .map(({ first, last, sum, count, min, max }) => ({ x: (first + last) / 2, y: sum / count, low: min, high: max }));
  return {
    kind: 'series',
    title: 'Objects queued or moving, along the journey',
    xLabel: 'Distance (m)',
    yLabel: 'Objects',
    series: [{ label: 'Queued or moving', tone: 'primary', points }],
    markers: [],
  };
}

/** Shows the `count` most requested types. */
export function mixChart(inspector: Inspector, count: number): RatesChart {
  const items = summariseItems(inspector)
    .filter((item) => item.requestedShare)
    .sort((a, b) => Number(b.requestedShare) - Number(a.requestedShare))
    .slice(0, count);
  return {
    kind: 'rates',
    title: 'Requested and realised share of the picks, by type',
    xLabel: 'Share of picks (%)',
    rows: items.flatMap(({ name: label, requestedShare, realisedShare }) => [
      { label, series: 'Requested', tone: 'muted', value: Number(requestedShare), interval: null },
      { label, series: 'Realised', tone: 'secondary', value: Number(realisedShare), interval: null },
    ]),
  };
}
