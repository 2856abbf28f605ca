// The success rate along the track.
import type { Span } from '../../analysis/chart-basics';
import type { ProfileChart } from '../../analysis/profile-chart';
import { sum } from '../../analysis/statistics';
import { groupBy } from '../../group-by';
import { clamp } from '../../math/portable';
import { type DifficultyRow, rateOf, tightestOf, windowText } from './difficulty-views';

/** With more stretches than this, neighbours are drawn as one. */
const MAX_STEPS = 240;
/** Metres. An axis needs a length before anything has been generated. */
const MIN_LENGTH = 10;

const KEYS = {
  line: 'The line is the share of simulated attempts that get through each passable stretch, and dips where the track is hard. The round dot marks the stretch with the tightest moment.',
  people: 'Green squares are the share of people’s attempts that got through.',
  merged: 'Neighbouring stretches are merged, and the line shows their lowest rate.',
};

/** Explains the curve of these stretches. */
export function curveKey(rows: readonly DifficultyRow[] = []): string {
  const keys = [KEYS.line, rows.some(({ people }) => people) && KEYS.people, rows.length > MAX_STEPS && KEYS.merged];
  return keys.filter(Boolean).join(' ');
}

type Band = ProfileChart['bands'][number];

const BANDS: Record<DifficultyRow['verdict'], Pick<Band, 'label' | 'tone'>> = {
  impassable: { label: 'Impassable', tone: 'alert' },
  undecided: { label: 'Not measured', tone: 'muted' },
  pending: { label: 'Not measured', tone: 'muted' },
  passable: { label: 'Not measured', tone: 'muted' },
};

/** `judged` is the track that has been divided into stretches, and `cursor` the player's place. */
export function difficultyCurve(
  rows: readonly DifficultyRow[],
  judged: Span,
  cursor: number | null = null,
): ProfileChart {
  const domain: Span = [judged[0], Math.max(judged[1], judged[0] + MIN_LENGTH)];
  const size = Math.ceil(rows.length / MAX_STEPS);
  const groups = [...groupBy([...rows.keys()], (i) => Math.floor(i / size)).values()].map((indices) => {
    const members = indices.map((i) => rows[i]);
    const span = [members[0].zStart, members[members.length - 1].zEnd].map((z) => clamp(z, ...domain)) as Span;
    return { members, span };
  });
  const tightest = tightestOf(rows);
  const moment = tightest?.difficulty?.tightest;
  return {
    kind: 'profile',
    title: 'Difficulty along the track: the success rate of a modelled player',
    yLabel: size > 1 ? `Lowest success rate of each ${size} stretches` : 'Success rate (model)',
    domain,
    steps: groups.flatMap(({ members, span }) => {
      const rates = members.flatMap((row) => rateOf(row) ?? []);
      return rates.length > 0 ? { span, value: Math.min(...rates) } : [];
    }),
    bands: groups.flatMap(({ members, span }) => {
      const unrated = members.filter((row) => rateOf(row) === null);
      const worst = unrated.find(({ verdict }) => verdict === 'impassable') ?? unrated[0];
      return worst ? { span, share: unrated.length / members.length, ...BANDS[worst.verdict] } : [];
    }),
    observed: {
      label: 'People',
      points: groups.flatMap(({ members, span }) => {
        const tried = members.flatMap(({ people }) => people ?? []);
        const [attempts, failures] = [sum(tried.map((one) => one.attempts)), sum(tried.map((one) => one.failures))];
        return attempts > 0 ? { x: (span[0] + span[1]) / 2, value: 1 - failures / attempts } : [];
      }),
    },
    callout:
      tightest && moment
        ? {
            // The key change often comes in the run-up, but its dot belongs on the stretch's step.
            x: clamp(clamp(moment.position[2], tightest.zStart, tightest.zEnd), ...domain),
            value: rateOf(tightest) ?? 0,
            label: `Tightest: ${windowText(tightest)}`,
          }
        : null,
    cursor,
  };
}
