// The Experiments view: which page it shows, the sweeps in the library, and the one that is running.
import { create } from 'zustand';
import type { Subject } from '../../bridge/calls/studies';
import type { SweepEntry, SweepKey } from '../../bridge/calls/sweeps';
import type { Progress } from '../../bridge/wire';
import { bridge } from '../host';
import { showView } from '../stores/navigation';
import { attempt } from '../stores/toasts';

export type Tool = 'plan' | 'tune' | 'compare' | 'range' | 'benchmark' | 'participants';

/** One sweep runs at a time: a second would compete for cores, and disturb its timings. */
export interface RunningSweep {
  key: SweepKey;
  progress: Progress;
  cancel(): void;
}

interface Experiments {
  page: Tool | { sweep: SweepKey };
  /** Null until first read. */
  sweeps: SweepEntry[] | null;
  job: RunningSweep | null;
  /** Runs at once, for a headless sweep. Null leaves it to main. */
  jobs: number | null;
  /** The two sides of the comparison, and whose tiles the expressive range shows. */
  subjects: Record<'a' | 'b' | 'range', Subject | null>;
}

export const useExperiments = create<Experiments>(() => ({
  page: 'plan',
  sweeps: null,
  job: null,
  jobs: null,
  subjects: { a: null, b: null, range: null },
}));

export function showPage(page: Experiments['page']): void {
  useExperiments.setState({ page });
  showView('experiments');
}

export function chooseSubjects(chosen: Partial<Experiments['subjects']>): void {
  useExperiments.setState(({ subjects }) => ({ subjects: { ...subjects, ...chosen } }));
}

let latestListing = 0;

export async function listSweeps(): Promise<void> {
  const listing = ++latestListing;
  const sweeps = await bridge().call('listSweeps', null);
  if (listing === latestListing) useExperiments.setState({ sweeps });
}

/** Shows a failure as a toast instead of throwing it. */
export function refreshSweeps(): Promise<void> {
  return attempt(listSweeps);
}
