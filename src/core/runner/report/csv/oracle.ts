// stretches.csv, scoreboard.csv and removal.csv. The last two can be recomputed from the first.

import { type Cell, type Columns, fields, type Table, tableOf } from '../../../analysis/table';
import { roundToMilli } from '../../../math/portable';
import type { Scoring } from '../../evaluation/truth/answers/scoring';
import type { Attempts } from '../../evaluation/truth/attempts';
import type { GroundTruth } from '../../evaluation/truth/ground-truth';
import type { ScoreboardSummary } from '../../evaluation/truth/oracle-summary';
import { type PolicySummary, policyOf, wasReached } from '../../evaluation/truth/policies';
import { OUTCOMES, type Score, type Scoreboard, SHARE_NAMES } from '../../evaluation/truth/scoreboard';
import { type Stops, type StretchResult, stopsOf, verdictAfterRemoval } from '../../evaluation/truth/stretch-result';
import { PAPER_DETECTORS } from '../../model/events';
import { SCOPES } from '../../oracle/verdict';
import { DIFFICULTY_COLUMNS } from '../difficulty-views';
import { POLICY_TEXTS } from '../oracle-definitions';
import { verdictsOf } from '../oracle-views';

type People = ReadonlyMap<StretchResult, Attempts>;

function stretchesTable(truth: GroundTruth, scoring: Scoring, people: People): Table {
  const prefabs = ({ stretch }: StretchResult, ids?: string[]): string =>
    [...new Set(stretch.objects.filter(({ id }) => ids?.includes(id) ?? true).map(({ name }) => name))].join('; ');
  const seenBy =
    (sight: string) =>
    (finding: StretchResult): string =>
      PAPER_DETECTORS.filter((detector) => finding.sight[detector] === sight).join(' ');
  const incidents = (['contacts', 'falls', 'stalls', 'skips', 'secondsLost'] as const).map((key) => [
    key,
    ({ player }: StretchResult) => player[key],
  ]);
  const detectors = scoring.store.scorers('detector');
  const flags = detectors.flatMap(({ name }) =>
    SCOPES.map((scope) => [`flags.${name}.${scope}`, ({ flags }: StretchResult) => flags[name]?.[scope] ?? null]),
  );
  const scores = detectors.flatMap((detector) =>
    SCOPES.flatMap((scope) => {
      const read = (finding: StretchResult): Cell => scoring.answerOn(detector, finding, scope);
      const givesScores = truth.stretches().some((finding) => typeof read(finding) === 'number');
      return givesScores ? [[`scores.${detector.name}.${scope}`, read]] : [];
    }),
  );
  const stops = (Object.keys(stopsOf(null)) as (keyof Stops)[]).map((key) => [
    key,
    ({ rulings }: StretchResult) => stopsOf(rulings)[key],
  ]);
  return tableOf<StretchResult>('stretches', truth.stretches, {
    stretch: ({ stretch }) => stretch.id,
    zStart: ({ stretch }) => stretch.zStart,
    zEnd: ({ stretch }) => stretch.zEnd,
    length: ({ stretch }) => roundToMilli(stretch.zEnd - stretch.zStart),
    ...fields('tile', 'theme'),
    corridor: (finding) => verdictsOf(finding).corridor,
    track: (finding) => verdictsOf(finding).track,
    flaggedBy: ({ flaggedBy }) => flaggedBy.join(' '),
    seenAfterRemovalBy: seenBy('after-removal'),
    unseenBy: seenBy('unseen'),
    records: ({ records }) => records.join(' '),
    objects: ({ stretch }) => stretch.objects.length,
    hasGap: ({ stretch }) => stretch.hasGap,
    prefabs: (finding) => prefabs(finding),
    culpritPrefabs: (finding) => prefabs(finding, finding.culprits),
    policy: (finding) => policyOf(finding, truth),
    objectsRemoved: ({ removed }) => removed.length,
    corridorAfterRemoval: (finding) => truth.analysis && verdictAfterRemoval(finding),
    reached: (finding) => wasReached(finding, truth),
    ...Object.fromEntries(incidents),
    runSpeed: ({ config }) => config.player.runSpeed,
    sideSpeed: ({ config }) => config.player.sideSpeed,
    ...Object.fromEntries(stops),
    ...DIFFICULTY_COLUMNS,
    attempts: (finding) => people.get(finding)?.attempts ?? null,
    failures: (finding) => people.get(finding)?.failures ?? null,
    ...Object.fromEntries([...flags, ...scores]),
  });
}

/** A row for each scope and detector. */
function scoreboardTable(name: string, boards: readonly [scope: string, board: Scoreboard][]): Table {
  type Row = Score & { scope: string; detector: string };
  const rates = SHARE_NAMES.flatMap((share): [string, Columns<Row>[string]][] => [
    [share, (row) => row[share].value],
    [`${share}Low`, (row) => row[share].interval?.[0] ?? null],
    [`${share}High`, (row) => row[share].interval?.[1] ?? null],
  ]);
  const rows = (): Row[] =>
    boards.flatMap(([scope, board]) =>
      Object.entries(board).map(([detector, score]) => ({ ...score, scope, detector })),
    );
  return tableOf<Row>(name, rows, {
    ...fields('scope', 'detector', ...OUTCOMES),
    ...Object.fromEntries(rates),
    ...fields('falseAlarmsPerKm', 'km'),
  });
}

/** With the oracle off, the last two have no rows. */
export function truthTables(
  truth: GroundTruth,
  scoring: Scoring,
  people: People,
  scores: ScoreboardSummary | null,
): Table[] {
  const counts = Object.keys(POLICY_TEXTS) as (keyof typeof POLICY_TEXTS)[];
  return [
    stretchesTable(truth, scoring, people),
    scoreboardTable('scoreboard', scores ? SCOPES.map((scope) => [scope, scores[scope].detectors]) : []),
    tableOf<PolicySummary>('removal', () => scores?.removal ?? [], fields('policy', ...counts)),
  ];
}
