// Ground truth in the report: the first page's sentences and the scoreboard section.
import type { RatesChart } from '../../../analysis/chart';
import { formatCount, formatNumber, formatSpan, formatValue } from '../../../analysis/format';
import {
  cappedTable,
  numberColumn,
  type ReportBlock,
  type ReportSection,
  textColumn,
} from '../../../analysis/report-document';
import { type Rate, sum } from '../../../analysis/statistics';
import { isSameJson } from '../../../same-json';
import type { GroundTruth } from '../../evaluation/truth/ground-truth';
import type { OracleSummary, ScopeScores, ScoreboardSummary } from '../../evaluation/truth/oracle-summary';
import { type Outcome, type Scoreboard, SHARE_NAMES } from '../../evaluation/truth/scoreboard';
import type { StretchResult } from '../../evaluation/truth/stretch-result';
import type { ShapeLibrary } from '../../model/shapes';
import { type Ruling, SCOPES, type Scope, type Verdict } from '../../oracle/verdict';
import {
  OUTCOME_TEXTS,
  POLICY_TEXTS,
  SCOPE_LABELS,
  scoredLabel,
  TRUTH_DEFINITIONS,
  unionCaveats,
} from '../oracle-definitions';
import { planOf } from '../oracle-views';
import { explainRuling } from '../ruling-text';
import { STRETCH_PLAN_KEY } from '../stretch-plan';

const MAX_PREFABS = 15;
const MAX_PLANS = 8;

export function countStretches(count: number): string {
  return `${formatNumber(count)} stretch${count === 1 ? '' : 'es'}`;
}

export function lengthsSentence({ lengths }: ScoreboardSummary): string {
  if (!lengths) return '';
  const [min, median, mean, p95, max] = [lengths.min, lengths.median, lengths.mean, lengths.p95, lengths.max].map(
    (metres) => formatValue(metres, 'm', 1),
  );
  if (min === max) return `Each stretch is ${min} long.`;
  return `Stretches are ${min} to ${max} long: median ${median}, mean ${mean}, 95th percentile ${p95}.`;
}

/** Explains why recall counts fewer blockages than the oracle found. Empty where it counts them all. */
export function unscoredSentence(impassable: number, { any }: Scoreboard): string {
  const unscored = impassable - any.truePositives - any.falseNegatives;
  if (unscored === 0) return '';
  return `Recall leaves out ${formatNumber(unscored)} of the ${formatNumber(impassable)} impassable, ${any.km === 0 ? 'since nothing was scanned' : 'which the detectors had not finished or saw only after a removal'}.`;
}

/** `unscoredSentence` for each scope that needs it. */
export function recallCaveats(oracle: OracleSummary, scores: ScoreboardSummary): string[] {
  return SCOPES.flatMap((scope) => {
    const sentence = unscoredSentence(oracle[scope].impassable, scores[scope].detectors);
    return sentence ? [`${SCOPE_LABELS[scope]}: ${sentence}`] : [];
  });
}

const someOrNone = (count: number): string => (count === 0 ? 'none' : formatNumber(count));

/** Each claim is limited to the true blockages that the detectors finished, or that the player came to. */
function blockageSentences({ corridor, removal }: ScoreboardSummary): string {
  const { truePositives, falseNegatives, km } = corridor.detectors.any;
  const scored = truePositives + falseNegatives;
  const [met, reached] = (['trueBlockages', 'reachedPlayer'] as const).map((key) =>
    sum(removal.map((row) => row[key])),
  );
  const detected =
    scored > 0
      ? `Of the ${formatCount(scored, 'true blockage')} that the detectors examined, ${someOrNone(falseNegatives)} escaped every detector.`
      : `No detector ${km === 0 ? 'looked at' : 'finished examining'} the true blockages.`;
  const played =
    met > 0
      ? `The player came to ${formatCount(met, 'true blockage')}, of which ${someOrNone(reached)} ${reached > 1 ? 'were' : 'was'} still impassable.`
      : 'The session ended before the player came to any.';
  return `${detected} ${played}`;
}

/** For the first page. */
export function oracleSentences(
  { stretches, corridor, track, unjudgedFrom }: OracleSummary,
  scores: ScoreboardSummary,
): string {
  if (stretches === 0)
    return unjudgedFrom === null
      ? 'There was no obstacle or gap for the oracle to judge.'
      : 'No stretch is complete yet.';
  const open = (['undecided', 'pending'] as const)
    .filter((key) => corridor[key] + track[key] > 0)
    .map((key) => `${formatNumber(corridor[key])} and ${formatNumber(track[key])} ${key}`);
  const { truePositives, falsePositives, km } = scores.corridor.detectors.any;
  const flagged = truePositives + falsePositives;
  return [
    `Of ${countStretches(stretches)}, the oracle found ${formatNumber(corridor.impassable)} impassable in the corridor and ${formatNumber(track.impassable)} across the whole track${open.length > 0 ? ` (${open.join('; ')})` : ''}.`,
    flagged > 0 &&
      `In the corridor, ${formatNumber(falsePositives)} of the ${formatNumber(flagged)} flagged ${falsePositives === 1 ? 'was a false alarm' : 'were false alarms'}.`,
    corridor.impassable > 0 && blockageSentences(scores),
    km > 0 && unscoredSentence(corridor.impassable, scores.corridor.detectors),
  ]
    .filter(Boolean)
    .join(' ');
}

function rateCell({ value, interval }: Rate): string {
  return formatValue(value, '%', 1) + (interval ? ` (${formatSpan(interval, '%', 0).replace('%', '')})` : '');
}

/** The confusion counts and the rates, against any source of truth. */
export function scoreboardBlocks(board: Scoreboard): ReportBlock[] {
  const outcomes = Object.keys(OUTCOME_TEXTS) as Outcome[];
  return [
    {
      kind: 'table',
      columns: [
        textColumn('Detector', 1.6),
        ...outcomes.map((outcome) =>
          numberColumn(OUTCOME_TEXTS[outcome][0], OUTCOME_TEXTS[outcome][0].length > 2 ? 1.3 : 0.9),
        ),
      ],
      rows: Object.keys(board).map((name) => [
        scoredLabel(name),
        ...outcomes.map((outcome) => formatNumber(board[name][outcome])),
      ]),
    },
    {
      kind: 'table',
      columns: [
        textColumn('Detector', 0.9),
        ...SHARE_NAMES.map((share) => numberColumn(`${TRUTH_DEFINITIONS[share].label}\n(95% interval)`, 1.15)),
        numberColumn('False alarms\nper km', 0.8),
      ],
      rows: Object.keys(board).map((name) => [
        scoredLabel(name),
        ...SHARE_NAMES.map((share) => rateCell(board[name][share])),
        formatNumber(board[name].falseAlarmsPerKm, 2),
      ]),
    },
    ...unionCaveats(Object.keys(board)).map((text): ReportBlock => ({ kind: 'paragraph', text })),
  ];
}

function precisionAndRecall(board: Scoreboard, scopeName: string): ReportBlock[] {
  const rows = Object.keys(board).flatMap((name) =>
    (['precision', 'recall'] as const).flatMap((share): RatesChart['rows'] => {
      const { value, interval } = board[name][share];
      const tone = share === 'precision' ? 'primary' : 'secondary';
      return value === null
        ? []
        : [{ label: scoredLabel(name), series: TRUTH_DEFINITIONS[share].label, tone, value, interval }];
    }),
  );
  if (rows.length === 0) return [];
  const title = `Precision and recall against the oracle, ${scopeName}`;
  const height = 52 + 19 * new Set(rows.map((row) => row.label)).size;
  const caption = `${title}, with Wilson’s continuity-corrected 95% intervals.`;
  return [{ kind: 'chart', chart: { kind: 'rates', title, xLabel: 'Stretches (%)', rows }, height, caption }];
}

function prefabBlocks({ prefabs, detectors }: ScopeScores, scopeName: string): ReportBlock[] {
  if (prefabs.length === 0) return [];
  const blamed = ({ trueBlockages, falseAlarms }: (typeof prefabs)[number]): number => trueBlockages + falseAlarms;
  const worst = new Set(prefabs.toSorted((a, b) => blamed(b) - blamed(a)).slice(0, MAX_PREFABS));
  const cut = prefabs.length > MAX_PREFABS ? `: the ${MAX_PREFABS} most often, of ${prefabs.length}` : '';
  return [
    { kind: 'subheading', text: `Prefabs to blame, ${scopeName}${cut}` },
    {
      kind: 'table',
      columns: [
        textColumn('Prefab', 2),
        ...['In stretches', 'True blockages', 'False alarms'].map((label) => numberColumn(label)),
      ],
      rows: prefabs
        .filter((entry) => worst.has(entry))
        .map(({ prefab, stretches, trueBlockages, falseAlarms }) => [
          prefab,
          ...[stretches, trueBlockages].map((count) => formatNumber(count)),
          detectors.any.km > 0 ? formatNumber(falseAlarms) : 'not scanned',
        ]),
    },
  ];
}

/** Shown in place of an empty list of missed stretches. */
export function noneMissedSentence(boards: readonly Scoreboard[]): string {
  return boards.some(({ any }) => any.truePositives > 0)
    ? 'None, among the impassable stretches that the detectors examined.'
    : 'Nothing to count: the detectors examined no impassable stretch.';
}

function missedBlocks(truth: GroundTruth, scores: ScoreboardSummary, shapes: ShapeLibrary): ReportBlock[] {
  const missed = new Map(SCOPES.flatMap((scope) => scores[scope].missed.map((entry) => [entry.id, entry])));
  const findings = truth.stretches().filter(({ stretch }) => missed.has(stretch.id));
  const heading: ReportBlock = { kind: 'subheading', text: 'Stretches that every detector missed, in either scope' };
  if (findings.length === 0) return [];
  const place = ({ stretch }: StretchResult): string => formatSpan([stretch.zStart, stretch.zEnd], 'm', 1);
  const inTheWay = ({ stretch }: StretchResult): string => missed.get(stretch.id)?.prefabs.join(', ') ?? '';
  const columns = [
    textColumn('Stretch'),
    textColumn('At', 1.8),
    textColumn('Corridor'),
    textColumn('Track'),
    textColumn('In the way', 3),
  ];
  const toRow = (finding: StretchResult): string[] => [
    finding.stretch.id,
    place(finding),
    ...SCOPES.map((scope) => finding.rulings?.[scope].verdict ?? ''),
    inTheWay(finding),
  ];
  const panels = findings.slice(0, MAX_PLANS).map((finding) => ({
    title: `${finding.stretch.id} · ${place(finding)} · track scope`,
    chart: planOf(finding, 'track', shapes),
    caption: `In the way: ${inTheWay(finding)}`,
  }));
  return [
    heading,
    ...cappedTable(columns, findings, toRow, 'stretches.csv'),
    {
      kind: 'paragraph',
      text: `${findings.length > MAX_PLANS ? `The first ${MAX_PLANS} are drawn. ` : ''}${STRETCH_PLAN_KEY}`,
    },
    { kind: 'panels', panels },
  ];
}

/** The undecided first, so that a long table does not cut them off. */
function stopBlocks(truth: GroundTruth): ReportBlock[] {
  const withVerdict = (verdict: Verdict, scope: Scope): [StretchResult, Scope, Ruling][] =>
    truth.stretches().flatMap((finding) => {
      const ruling = finding.rulings?.[scope];
      return ruling?.verdict === verdict ? [[finding, scope, ruling]] : [];
    });
  const rows = [...SCOPES.flatMap((scope) => withVerdict('undecided', scope)), ...withVerdict('impassable', 'track')];
  if (rows.length === 0) return [];
  return [
    { kind: 'subheading', text: 'Stretches that are undecided, or impassable across the whole track' },
    ...cappedTable(
      [textColumn('Stretch'), textColumn('Scope'), textColumn('Verdict', 1.2), textColumn('Why', 6)],
      rows,
      ([{ stretch }, scope, ruling]) => [stretch.id, SCOPE_LABELS[scope], ruling.verdict, explainRuling(ruling)],
      'stretches.csv',
    ),
  ];
}

function removalBlocks({ removal }: ScoreboardSummary): ReportBlock[] {
  if (removal.every(({ objectsRemoved, trueBlockages }) => objectsRemoved + trueBlockages === 0)) return [];
  const keys = Object.keys(POLICY_TEXTS) as (keyof typeof POLICY_TEXTS)[];
  return [
    { kind: 'subheading', text: 'What removal achieved, corridor scope' },
    {
      kind: 'table',
      columns: [textColumn('Policy', 1.2), ...keys.map((key) => numberColumn(POLICY_TEXTS[key][0].replace(' ', '\n')))],
      rows: removal.map((row) => [row.policy, ...keys.map((key) => formatNumber(row[key]))]),
    },
    {
      kind: 'paragraph',
      text: `${TRUTH_DEFINITIONS.policies.text} An object was removed needlessly if its stretch was passable already; a stretch was closed if the removals made it impassable.`,
    },
  ];
}

export function truthSection(
  truth: GroundTruth,
  oracle: OracleSummary,
  scores: ScoreboardSummary,
  shapes: ShapeLibrary,
): ReportSection[] {
  if (oracle.stretches === 0) return [];
  const verdicts = ['passable', 'impassable', 'undecided', 'pending'] as const;
  const wasScanned = scores.corridor.detectors.any.km > 0;
  const hasScores = Object.values(scores.corridor.detectors).some(({ km }) => km > 0);
  const scoring = hasScores
    ? 'An agent’s row combines its detectors, the ground agent’s navmesh included.'
    : 'Nothing was scanned, so there is no detector to score.';
  const intro = `The oracle judged ${countStretches(oracle.stretches)} as generated, before any removal. ${lengthsSentence(scores)} ${scoring}`;
  const scoreBlocks = ({ detectors }: ScopeScores, scopeName: string): ReportBlock[] => [
    { kind: 'subheading', text: `Scoreboard, ${scopeName}` },
    ...scoreboardBlocks(detectors),
    ...precisionAndRecall(detectors, scopeName),
  ];
  const scopes: [ScopeScores, string][] = isSameJson(scores.corridor, scores.track)
    ? [[scores.track, 'corridor and track scope alike']]
    : SCOPES.map((scope) => [scores[scope], `${scope} scope`]);
  const blocks: ReportBlock[] = [
    { kind: 'paragraph', text: intro },
    {
      kind: 'table',
      columns: [
        textColumn('Scope', 2),
        ...['Passable', 'Impassable', 'Undecided', 'Pending'].map((label) => numberColumn(label)),
      ],
      rows: SCOPES.map((scope) => [
        SCOPE_LABELS[scope],
        ...verdicts.map((verdict) => formatNumber(oracle[scope][verdict])),
      ]),
    },
    ...scopes.flatMap(([own, name]) => [...(hasScores ? scoreBlocks(own, name) : []), ...prefabBlocks(own, name)]),
    ...(wasScanned ? missedBlocks(truth, scores, shapes) : []),
    ...stopBlocks(truth),
    ...removalBlocks(scores),
  ];
  return [{ title: 'Ground truth', blocks }];
}
