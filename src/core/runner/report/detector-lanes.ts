// Added detectors' flags, as lanes of a track chart.
import type { StripChart } from '../../analysis/chart';
import type { Span } from '../../analysis/chart-basics';
import { sum } from '../../analysis/statistics';
import { groupBy } from '../../group-by';
import type { GroundTruth } from '../evaluation/truth/ground-truth';

/** More lanes would crowd out the other panels. The scoreboard has every detector. */
export const MAX_ADDED_LANES = 4;
/** Stretches that start within the same such part of the chart share a mark. */
const MAX_MARKS = 400;

type Lane = StripChart['lanes'][number];

function marksOf(spans: readonly Span[], [start, end]: Span): Lane['marks'] {
  const groups = groupBy(spans, ([from]) => Math.floor((MAX_MARKS * (from - start)) / (end - start)));
  return [...groups.values()].map((group) => {
    const span: Span = [group[0][0], group[group.length - 1][1]];
    return { span, share: sum(group.map(([from, to]) => to - from)) / (span[1] - span[0]) };
  });
}

/** Adds a lane of corridor flags for each of the latest detectors, above the last lane, which is the player's. */
export function withDetectorLanes(chart: StripChart, truth: GroundTruth): StripChart {
  const [start, end] = chart.domain;
  const added = truth.answers.scorers('detector').slice(-MAX_ADDED_LANES);
  const lanes = added.map(({ name }): Lane => {
    const answered = truth.stretches().filter(({ flags }) => flags[name]?.corridor !== undefined);
    const flagged = answered
      .filter(({ flags, stretch }) => flags[name].corridor && stretch.zEnd > start && stretch.zStart < end)
      .map(({ stretch }): Span => [stretch.zStart, stretch.zEnd]);
    const last = answered.at(-1);
    return {
      // Lanes with one label would be drawn over each other.
      label: chart.lanes.some(({ label }) => label === name) ? `${name} (added)` : name,
      tone: 'secondary',
      covered: last ? [start, last.stretch.zEnd] : null,
      marks: marksOf(flagged, chart.domain),
    };
  });
  return { ...chart, lanes: chart.lanes.toSpliced(-1, 0, ...lanes) };
}
