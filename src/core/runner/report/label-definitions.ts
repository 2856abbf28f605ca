// Wording shared by the labelling screen, the report and the terminal.
import { type Definition, defineShare } from '../../analysis/figure';
import type { Cause, LabelVerdict } from '../evaluation/labels/label';
import type { Scope } from '../oracle/verdict';

export const QUESTIONS: Record<Scope, string> = {
  corridor: 'Could the player get through with its whole body inside the corridor?',
  track: 'Could the player get through anywhere across the track?',
};

export const VERDICT_NAMES: Record<LabelVerdict, string> = {
  blocked: 'Blocked',
  passable: 'Passable',
  unsure: 'Unsure',
};

export const CAUSE_NAMES: Record<Cause, string> = {
  jumpable: 'Jumpable',
  'room-beside-it': 'Room beside it',
  'overhead-only': 'Overhead only',
  'navmesh-artefact': 'Navmesh artefact',
  other: 'Other',
};

export const LABEL_DEFINITIONS = {
  falsePositives: defineShare(
    'False positives by label',
    'Flagged stretches labelled passable ÷ flagged stretches that have a verdict. A stretch’s verdict is its adjudicator’s, or else the majority’s; a tie has none.',
  ),
  misses: defineShare(
    'Misses by label',
    'Among the stretches that every detector scanned without flagging, and that have a verdict, the share labelled blocked.',
  ),
  percentAgreement: defineShare(
    'Percent agreement',
    'Pairs of blind labels on one item that agree ÷ all such pairs. Unsure counts as missing.',
  ),
  cohenKappa: {
    label: 'Cohen’s κ',
    unit: '',
    decimals: 3,
    text: 'Agreement beyond chance between exactly two annotators, on the items that both labelled blind: 1 is perfect and 0 is chance. Undefined if both gave the same verdict on every item. Its interval is an adjusted Wald interval over items.',
  },
  krippendorffAlpha: {
    label: 'Krippendorff’s α',
    unit: '',
    decimals: 3,
    text: 'One minus observed ÷ expected disagreement among any number of annotators’ blind labels, for nominal data with missing values. Undefined if the verdicts never vary. Its interval is an adjusted Wald interval over items.',
  },
  unsureShare: defineShare('Unsure', 'Blind labels that say unsure ÷ all blind labels.'),
} satisfies Record<string, Definition>;
