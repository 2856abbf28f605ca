// How far annotators agree with each other. Callers pass only blind labels.
import { cohenKappa, krippendorffAlpha, percentAgreement, type Ratings } from '../../../analysis/agreement';
import { clusteredShare } from '../../../analysis/clustered';
import { type Estimate, type Rate, wilsonRate } from '../../../analysis/statistics';
import { byAnnotator, type Decided } from './decisions';
import { itemKey, LABEL_VERDICTS, type Label, type LabelVerdict } from './label';

/** How many items, or pairs of labels, got the first verdict from one side and the second from the other. */
export type Confusion = Record<LabelVerdict, Record<LabelVerdict, number>>;

export interface AnnotatorAgreement {
  /** Items with any label, and people who gave any, `unsure` included. */
  items: number;
  annotators: number;
  /** Items with two or more verdicts other than `unsure`: the figures use only these. */
  pairedItems: number;
  percentAgreement: number | null;
  cohenKappa: number | null;
  krippendorffAlpha: number | null;
  unsureShare: number | null;
  estimates: { percentAgreement: Rate; cohenKappa: Estimate; krippendorffAlpha: Estimate; unsureShare: Rate };
  /** Sorted. In each pair, the earlier name gives the confusion table's row and the later its column. */
  names: string[];
  /** Over every pair of annotators. */
  confusion: Confusion;
}

type Row = readonly (LabelVerdict | null)[];

function ratingsOf(rows: readonly Row[]): Ratings {
  return rows.map((row) => row.map((verdict) => (verdict === 'blocked' ? 1 : verdict === 'passable' ? 0 : null)));
}

function confusionOf(rows: readonly Row[]): Confusion {
  const table = Object.fromEntries(LABEL_VERDICTS.map((verdict) => [verdict, { blocked: 0, passable: 0, unsure: 0 }]));
  for (const row of rows) {
    const given = row.filter((verdict) => verdict !== null);
    for (const [i, first] of given.entries()) for (const second of given.slice(i + 1)) table[first][second]++;
  }
  return table as Confusion;
}

/** `labels` has at most one for each annotator and item. */
export function annotatorAgreement(labels: readonly Label[]): AnnotatorAgreement {
  const people = byAnnotator(labels);
  const verdicts = people.map((person) => new Map(person.labels.map((label) => [itemKey(label), label.verdict])));
  const rows = [...new Set(labels.map(itemKey))].map((item) => verdicts.map((own) => own.get(item) ?? null));
  const ratings = ratingsOf(rows);
  const estimates = {
    percentAgreement: percentAgreement(ratings),
    cohenKappa: cohenKappa(ratings),
    krippendorffAlpha: krippendorffAlpha(ratings),
    unsureShare: clusteredShare(
      rows.map((row) => ({
        count: row.filter((verdict) => verdict === 'unsure').length,
        total: row.filter((verdict) => verdict !== null).length,
      })),
    ),
  };
  return {
    items: rows.length,
    annotators: people.length,
    pairedItems: ratings.filter((row) => row.filter((rating) => rating !== null).length >= 2).length,
    percentAgreement: estimates.percentAgreement.value,
    cohenKappa: estimates.cohenKappa.value,
    krippendorffAlpha: estimates.krippendorffAlpha.value,
    unsureShare: estimates.unsureShare.value,
    estimates,
    names: people.map(({ annotator }) => annotator),
    confusion: confusionOf(rows),
  };
}

export interface OracleAgreement {
  /** Over the items that both have decided. */
  percentAgreement: Rate;
  cohenKappa: Estimate;
  /** Rows are the labels, and columns the oracle, whose `unsure` is undecided or pending. */
  confusion: Confusion;
}

export function oracleAgreement(pairs: readonly [label: LabelVerdict, oracle: Decided | null][]): OracleAgreement {
  const rows = pairs.map(([label, oracle]): Row => [label, oracle ?? 'unsure']);
  const { count, total } = percentAgreement(ratingsOf(rows));
  return {
    percentAgreement: wilsonRate(count, total),
    cohenKappa: cohenKappa(ratingsOf(rows)),
    confusion: confusionOf(rows),
  };
}
