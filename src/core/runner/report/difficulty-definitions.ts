// What each figure of difficulty means, and those that a sweep estimates over seeds.
import { type Definition, defineCount, defineShare } from '../../analysis/figure';
import { type Measure, pooledMeasure, shareMeasure } from '../../analysis/measure';
import { DIFFICULTY_CAVEAT, type DifficultySummary } from '../difficulty/result';

export const DIFFICULTY_DEFINITIONS = {
  successRate: defineShare(
    'Success rate (track)',
    `The share of simulated attempts that get through a passable stretch when each key change is off by a normal timing error. The player may use the track's whole width. ${DIFFICULTY_CAVEAT}`,
  ),
  meanSuccessRate: defineShare(
    'Mean success rate (track)',
    `The share of simulated attempts with timing error that get through, averaged over the measured passable stretches. Impassable and undecided ones are left out. ${DIFFICULTY_CAVEAT}`,
  ),
  window: {
    label: 'Timing window (track)',
    unit: 's',
    decimals: 2,
    text: 'The time by which the tightest key change of the most forgiving route found can move and still get through. A stretch that needs only running has none.',
  },
  meanWindow: {
    label: 'Mean timing window (track)',
    unit: 's',
    decimals: 3,
    text: `The time by which a stretch's tightest key change can move and still get through, averaged over the stretches that need one. ${DIFFICULTY_CAVEAT}`,
  },
  tightestWindow: {
    label: 'Tightest timing window (track)',
    unit: 's',
    decimals: 2,
    text: 'The narrowest timing window of any stretch.',
  },
  people: defineCount(
    'People',
    'Attempts by keyboard that got through the stretch, of all that were made. A fall, a fatal touch or a skip is a failure; a bump is not. Attempts after the aerial agent removed part of the stretch are left out.',
  ),
  unmeasured: defineCount(
    'Not measured (track)',
    'Passable stretches whose difficulty could not be measured. The mean success rate leaves them out, and they may be hard.',
  ),
} satisfies Record<string, Definition>;

export const SUCCESS_RATE_KEY = 'difficulty.successRate';
export const WINDOW_KEY = 'difficulty.window';
export const UNMEASURED_KEY = 'difficulty.unmeasuredShare';

export const DIFFICULTY_MEASURES: readonly Measure<{ difficulty?: DifficultySummary | null }>[] = [
  shareMeasure(SUCCESS_RATE_KEY, DIFFICULTY_DEFINITIONS.meanSuccessRate, SUCCESS_RATE_KEY, { headline: 'difficulty' }),
  pooledMeasure(
    WINDOW_KEY,
    DIFFICULTY_DEFINITIONS.meanWindow,
    'ratio',
    [`${WINDOW_KEY}.count`, `${WINDOW_KEY}.total`],
    { headline: 'timing-window' },
  ),
  {
    key: UNMEASURED_KEY,
    definition: defineShare(
      'Difficulty not measured (track)',
      'Passable stretches whose difficulty could not be measured ÷ passable stretches.',
    ),
    kind: 'share',
    observe: ({ difficulty }) =>
      difficulty ? { count: difficulty.unmeasured, total: difficulty.unmeasured + difficulty.successRate.total } : null,
  },
];
