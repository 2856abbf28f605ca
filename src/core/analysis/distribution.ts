// Exact order statistics of a stream. Time and memory depend on the range of its values, not on their number.
import { nearestRank } from './statistics';

/** Each percentile is by nearest rank, so it is a value that occurred. */
export interface Spread {
  count: number;
  mean: number;
  p50: number;
  p95: number;
  p99: number;
  max: number;
}

export interface Distribution {
  /** Returns the value as it was counted: rounded to a step, and not negative. */
  add(value: number): number;
  /** Null while it is empty. */
  spread(): Spread | null;
  meanOfLargest(count: number): number;
  /** A bin holds its upper edge. The outer bins also take what lies beyond them. */
  histogram(edges: readonly number[]): number[];
}

const PAGE_STEPS = 128;

/** How often each of `PAGE_STEPS` neighbouring steps occurred. */
interface Page {
  firstStep: number;
  count: number;
  counts: Uint32Array;
}

/** Values are counted in steps of 1 ÷ `stepsPerUnit`, which should be the resolution they were logged at. */
export function createDistribution(stepsPerUnit: number): Distribution {
  const pagesByIndex = new Map<number, Page>();
  const pages: Page[] = [];
  let count = 0;
  let stepSum = 0;

  function addPage(index: number): Page {
    const page = { firstStep: index * PAGE_STEPS, count: 0, counts: new Uint32Array(PAGE_STEPS) };
    pagesByIndex.set(index, page);
    pages.splice(pages.findLastIndex((other) => other.firstStep < page.firstStep) + 1, 0, page);
    return page;
  }

  function valueAtRank(rank: number): number {
    let left = rank;
    let at = 0;
    for (; pages[at].count < left; at++) left -= pages[at].count;
    const { firstStep, counts } = pages[at];
    let step = 0;
    for (; counts[step] < left; step++) left -= counts[step];
    return (firstStep + step) / stepsPerUnit;
  }

  return {
    add(value) {
      const step = Math.max(0, Math.round(value * stepsPerUnit));
      const index = Math.floor(step / PAGE_STEPS);
      const page = pagesByIndex.get(index) ?? addPage(index);
      page.counts[step - page.firstStep]++;
      page.count++;
      count++;
      stepSum += step;
      return step / stepsPerUnit;
    },
    spread() {
      if (count === 0) return null;
      const [p50, p95, p99, max] = [50, 95, 99, 100].map((percent) => valueAtRank(nearestRank(percent, count)));
      return { count, mean: stepSum / count / stepsPerUnit, p50, p95, p99, max };
    },
    meanOfLargest(wanted) {
      let left = wanted;
      let total = 0;
      for (let at = pages.length - 1; at >= 0 && left > 0; at--) {
        for (let step = PAGE_STEPS - 1; step >= 0; step--) {
          const taken = Math.min(left, pages[at].counts[step]);
          total += taken * (pages[at].firstStep + step);
          left -= taken;
        }
      }
      return total / wanted / stepsPerUnit;
    },
    histogram(edges) {
      const bins = edges.slice(1).map(() => 0);
      const lastSteps = bins.map((_, i) => (i < bins.length - 1 ? Math.round(edges[i + 1] * stepsPerUnit) : Infinity));
      let bin = 0;
      for (const page of pages) {
        if (page.firstStep + PAGE_STEPS <= lastSteps[bin]) bins[bin] += page.count;
        else {
          for (let step = 0; step < PAGE_STEPS; step++) {
            while (page.firstStep + step > lastSteps[bin]) bin++;
            bins[bin] += page.counts[step];
          }
        }
      }
      return bins;
    },
  };
}
