import type { ReportSection } from '../../core/analysis/report-document';
import { APP_VERSION } from '../installation';

/** The last section of every PDF. It must agree with CITATION.cff. */
export const CITATION: ReportSection = {
  title: 'How to cite',
  blocks: [
    {
      kind: 'terms',
      items: [
        ['The software', `The Outrider authors. Outrider, version ${APP_VERSION}.`],
        [
          'The source paper',
          '“Runtime Evaluation of Procedural Content Generation in an Endless Runner Game Using Autonomous Agents”. arXiv:2605.01783. Outrider’s runner and its two agents follow it.',
        ],
      ],
    },
  ],
};
