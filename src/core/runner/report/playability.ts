// The first thing reported about a user's own content: how much of it can be played.
import { type Definition, defineShare, type Figure, figure } from '../../analysis/figure';
import { formatNumber, formatValue } from '../../analysis/format';
import { wilsonRate } from '../../analysis/statistics';
import type { OracleSummary } from '../evaluation/truth/oracle-summary';
import { describeSource, type RunnerContent } from '../model/content';
import type { Verdict } from '../oracle/verdict';
import { countStretches } from './pdf/oracle-sections';

export const VERDICT_SHARES: Record<Verdict, Definition> = {
  passable: defineShare('Playable stretches', 'Stretches that the oracle shows to be passable ÷ all stretches judged.'),
  impassable: defineShare(
    'Impassable stretches',
    'Stretches that the oracle shows to be impassable ÷ all stretches judged.',
  ),
  undecided: defineShare('Undecided stretches', 'Stretches that the oracle could not decide ÷ all stretches judged.'),
};

export const VERDICTS = Object.keys(VERDICT_SHARES) as Verdict[];

/** Names the user's generator, course or catalogue. Null for built-in content, and for another scenario's. */
export function ownContentName(content: unknown): string | null {
  const { source, catalogue } = (content ?? {}) as Partial<RunnerContent>;
  if (!source) return null;
  if (source.kind !== 'spawner') return describeSource(content as RunnerContent);
  return catalogue?.file ? `Catalogue “${catalogue.file}”` : null;
}

/** The track's shares. A course is not a sample of anything, so its shares have no interval. */
export function playabilityFigures(
  { stretches, track }: OracleSummary,
  { source }: RunnerContent,
  intervals: boolean,
): Figure[] {
  const judged = stretches - track.pending;
  return VERDICTS.map((verdict) => {
    const { value, interval } = wilsonRate(track[verdict], judged);
    const definition = VERDICT_SHARES[verdict];
    return figure(`oracle.track.${verdict}Share`, { ...definition, label: definition.label.split(' ')[0] }, value, {
      of: 'track',
      interval: intervals && source.kind !== 'course' ? interval : null,
      basis: `${formatNumber(track[verdict])} of ${countStretches(judged)}`,
    });
  });
}

export function playabilitySentence(oracle: OracleSummary | null): string {
  if (!oracle) return 'The oracle was off, so playability was not judged';
  const { passable, impassable, undecided, pending } = oracle.track;
  const judged = oracle.stretches - pending;
  if (judged === 0) return 'No obstacle or gap was judged';
  const share = formatValue(passable / judged, '%', 1);
  return `${formatNumber(passable)} of ${countStretches(judged)} (${share}) ${passable === 1 ? 'is' : 'are'} playable on the track, ${formatNumber(impassable)} impassable and ${formatNumber(undecided)} undecided`;
}
