// A label set's report.
import { withAppendices } from '../../../analysis/appendices';
import { figure } from '../../../analysis/figure';
import { formatCount, formatNumber, formatValue } from '../../../analysis/format';
import {
  numberColumn,
  type ReportBlock,
  type ReportDocument,
  type ReportSection,
  textColumn,
} from '../../../analysis/report-document';
import { sum } from '../../../analysis/statistics';
import { groupBy } from '../../../group-by';
import type { LabelFindings, ScopeFindings } from '../../evaluation/labels/findings';
import { countStrata } from '../../evaluation/labels/item';
import { type LabelSet, oracleCaveats } from '../../evaluation/labels/label-set';
import { SHARE_NAMES } from '../../evaluation/truth/scoreboard';
import { LABEL_DEFINITIONS, QUESTIONS } from '../label-definitions';
import { TRUTH_DEFINITIONS } from '../oracle-definitions';
import { coverageSentence, falsePositiveSentence, labelFigures, labelledScopes, labelSections } from './label-sections';
import { countStretches } from './oracle-sections';

export interface SetReportOrigin {
  /** The set's file name, without its extension. */
  name: string;
  /** ISO 8601. Labels can be added at any time, so the report is dated. */
  date: string;
  appVersion: string;
}

function verdict(set: LabelSet, findings: ScopeFindings | null): ReportBlock {
  if (!findings) {
    const text = `None of its ${countStretches(set.items.length)} has a label for the ${set.scope}, so there is no rate to report.`;
    return { kind: 'verdict', headline: 'Nobody has labelled this set yet', text };
  }
  const { count, total } = findings.falsePositives;
  const headline =
    total === 0
      ? 'No flagged stretch has a verdict yet'
      : `${formatNumber(count)} of ${formatNumber(total)} flagged ${total === 1 ? 'stretch' : 'stretches'} ${count === 1 ? 'is a false positive' : 'are false positives'}, by label`;
  const text = [coverageSentence(findings), total > 0 && falsePositiveSentence(findings)].filter(Boolean).join(' ');
  return { kind: 'verdict', headline, text };
}

function warnings(set: LabelSet, { labelled, annotators, adjudication }: ScopeFindings): ReportBlock[] {
  const unlabelled = set.items.length - labelled.total;
  const notBlind = sum(annotators.map(({ labels, blind }) => labels - blind));
  const sentences = [
    unlabelled > 0 && `Still to be labelled: ${formatNumber(unlabelled)} of the ${countStretches(set.items.length)}.`,
    adjudication.waiting > 0 && `Waiting for adjudication: ${countStretches(adjudication.waiting)}.`,
    notBlind > 0 && `Made with the flags known, and so left out of agreement: ${formatCount(notBlind, 'label')}.`,
    ...oracleCaveats(set),
  ].filter(Boolean);
  return sentences.length > 0 ? [{ kind: 'warning', text: sentences.join(' ') }] : [];
}

function headlineFigures(findings: ScopeFindings): ReportBlock[] {
  const rates = (['falsePositiveRate', 'recall'] as const).map((share) => {
    const { value, interval } = findings.scoreboard.any[share];
    return figure(share, TRUTH_DEFINITIONS[share], value, { interval, basis: 'any detector, weighted' });
  });
  return [
    { kind: 'subheading', text: `Figures, ${findings.scope} scope` },
    { kind: 'figures', figures: labelFigures(findings).toSpliced(2, 0, ...rates) },
  ];
}

function sampleBlocks(set: LabelSet): ReportBlock[] {
  const drawn = countStrata(set.items);
  const share = (stratum: keyof typeof drawn): string =>
    `${formatNumber(drawn[stratum])} drawn of ${formatNumber(set.population[stratum])}`;
  const items: [string, string][] = [
    ['Flagged', share('flagged')],
    ['Unflagged', share('unflagged')],
    ['Sessions', formatNumber(set.sessions.length)],
    ['Seed of the draw', String(set.seed)],
    ['Scanned, aerial', formatValue(set.scannedKm.aerial, 'km', 2)],
    ['Scanned, ground', formatValue(set.scannedKm.ground, 'km', 2)],
  ];
  return [
    { kind: 'subheading', text: 'The sample' },
    { kind: 'paragraph', text: `The question: “${QUESTIONS[set.scope]}”` },
    { kind: 'facts', items },
  ];
}

function sessionsSection({ sessions, items }: LabelSet): ReportSection {
  const bySession = groupBy(items, ({ session }) => session);
  const columns = [
    textColumn('Folder', 2.5),
    textColumn('Session', 3.4),
    textColumn('Preset', 1),
    numberColumn('Seed', 0.9),
    numberColumn('Flagged', 0.9),
    numberColumn('Unflagged', 1.1),
  ];
  const rows = sessions.map(({ id, name, preset, seed }) => {
    const { flagged, unflagged } = countStrata(bySession.get(id) ?? []);
    return [name, id, preset, String(seed), formatNumber(flagged), formatNumber(unflagged)];
  });
  return { title: 'Sessions in the sample', blocks: [{ kind: 'table', columns, rows }] };
}

function definitionsSection(): ReportSection {
  const definitions = [...Object.values(LABEL_DEFINITIONS), ...SHARE_NAMES.map((share) => TRUTH_DEFINITIONS[share])];
  const text =
    'In the scoreboard, the labels take the place of the oracle. A figure with nothing to count is shown as undefined, never as zero. “outrider agreement SET” works the figures out again from the set and its labels.';
  return {
    title: 'Definitions',
    blocks: [
      { kind: 'paragraph', text },
      { kind: 'terms', items: definitions.map(({ label, text }) => [label, text]) },
    ],
  };
}

export function labelSetReport(set: LabelSet, findings: LabelFindings, origin: SetReportOrigin): ReportDocument {
  const { name, date, appVersion } = origin;
  const own = findings[set.scope];
  return withAppendices({
    kind: 'Outrider label set report',
    title: name,
    subtitle: `${countStretches(set.items.length)}, ${set.scope} scope. Labels as of ${date.slice(0, 10)} ${date.slice(11, 16)} UTC`,
    date,
    footer: `Outrider ${appVersion} · label set ${name}`,
    lead: [verdict(set, own), ...(own ? [...warnings(set, own), ...headlineFigures(own)] : []), ...sampleBlocks(set)],
    sections: [
      ...labelSections(findings, set.scope),
      sessionsSection(set),
      ...(labelledScopes(findings).length > 0 ? [definitionsSection()] : []),
    ],
  });
}
