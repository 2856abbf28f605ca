// A tuning's report: the answer, how it was found, and how to find it again.
import { withAppendices } from '../analysis/appendices';
import type { ReportBlock, ReportDocument } from '../analysis/report-document';
import type { SweepChart } from '../sweep/chart-parts';
import { describeValues } from '../sweep/grid';
import type { SweepResults } from '../sweep/results';
import { planFacts, repeatSection, SEED_INTERVAL } from '../sweep/sweep-report';
import { tuningCharts } from './charts';
import {
  answerTable,
  explanation,
  goalText,
  headline,
  measureOf,
  stepsText,
  titleOf,
  tuningWarnings,
} from './findings';
import { measuresIn } from './goal';
import type { Tuning } from './record';
import { MAX_CONFIRMATIONS } from './search';

const CHART_HEIGHT = 170;

const METHOD: [string, string][] = [
  [
    'Search',
    'Every trial runs the same seeds. After a survey of the ranges, it tries where an interpolation of the trials so far predicts better, and steps to either side of the best in ever smaller steps. It keeps one standard error inside each constraint. It can miss a narrow peak far from its trials.',
  ],
  [
    'Met',
    `On new seeds, the estimate satisfies every constraint. For a target value, it is also within the tolerance; or, if none was given and the search came within two standard errors, its 95% interval holds the target. Seeds on which an answer fails join the search, and at most ${MAX_CONFIRMATIONS} answers are tried. A constraint is known to hold only on the runs that were made.`,
  ],
];

function chartBlock({ chart, caption }: SweepChart): ReportBlock {
  return { kind: 'chart', chart, height: CHART_HEIGHT, caption };
}

export function tuningReport(results: SweepResults, tuning: Tuning): ReportDocument {
  const { plan } = results;
  const { goal } = tuning;
  const planned = { plan, tuning };
  const { at = '1970-01-01T00:00:00Z', appVersion = '', fingerprint = '' } = plan.started ?? {};
  const [progress, ...others] = tuningCharts(planned).map(chartBlock);
  const warnings = tuningWarnings(planned).join('\n');
  const fixed = describeValues(plan.settings);
  const definitions = [...measuresIn(goal).map((key) => measureOf(plan, key).definition), SEED_INTERVAL];
  return withAppendices({
    kind: 'Outrider tuning report',
    title: titleOf(plan, tuning),
    subtitle: `Started ${at.slice(0, 10)} ${at.slice(11, 16)} UTC`,
    date: at,
    footer: `Outrider ${appVersion} · tuning ${fingerprint.slice(0, 16)}`,
    lead: [
      { kind: 'verdict', headline: headline(planned), text: explanation(planned) },
      ...(warnings ? [{ kind: 'warning' as const, text: warnings }] : []),
      { kind: 'table', ...answerTable(planned) },
      progress,
      { kind: 'subheading', text: 'What was searched' },
      { kind: 'facts', items: planFacts(plan).filter(([label]) => label !== 'Seeds') },
      {
        kind: 'terms',
        items: [
          ['Goal', goalText(plan, goal)],
          ...goal.ranges.map(({ key, low, high, step }): [string, string] => [
            'Range',
            `${key}: ${low} to ${high} in steps of ${step}`,
          ]),
          ...(fixed ? [['In every trial', fixed] as [string, string]] : []),
        ],
      },
    ],
    sections: [
      { title: 'The search', blocks: others },
      { title: 'Trials', blocks: [{ kind: 'table', ...stepsText(planned) }] },
      {
        title: 'Definitions',
        blocks: [
          { kind: 'terms', items: [...new Map(definitions.map(({ label, text }) => [label, text])), ...METHOD] },
        ],
      },
      repeatSection(results, 'tune'),
    ],
  });
}
