// The PDF of a check: the answer first, then each level with its pictures.

import type { Span } from '../../../analysis/chart-basics';
import { formatCount, formatNumber, formatSpan, formatValue } from '../../../analysis/format';
import {
  cappedTable,
  numberColumn,
  type ReportBlock,
  type ReportDocument,
  type ReportSection,
  textColumn,
} from '../../../analysis/report-document';
import { groupBy } from '../../../group-by';
import { clamp } from '../../../math/portable';
import { verdictOf } from '../../evaluation/truth/stretch-result';
import { abilitySettings } from '../../model/settings';
import { PLAYER_SETTINGS } from '../../model/settings/player';
import { ORACLE_VERSION, type Ruling, SCOPES, type Scope } from '../../oracle/verdict';
import {
  type CheckedLevel,
  describePlayer,
  LEVEL_OUTCOMES,
  type LevelResult,
  type LevelScene,
  levelDifficulty,
  levelOutcome,
  levelPlan,
  levelScene,
  outcomeCounts,
  spanAbout,
} from '../checked-level';
import { curveKey } from '../difficulty-curve';
import { DIFFICULTY_DEFINITIONS } from '../difficulty-definitions';
import { tightestOf, windowText } from '../difficulty-views';
import { SCOPE_LABELS } from '../oracle-definitions';
import { explainRuling, SCOPE_MEANINGS } from '../ruling-text';
import { SCENE_PLAN_KEY } from '../scene-plan';
import { levelDifficultyBlocks, modelSentence } from './difficulty-sections';
import { levelScorerSections } from './level-scorer-section';

/** About thirty pages. */
const MAX_LEVELS_DRAWN = 60;
/** Of one level. */
const MAX_STRETCHES_LISTED = 12;
/** Metres. A longer level is drawn whole, and then a part of this length closer up. */
const CLOSE_UP = { from: 150, length: 80 };
/** Points. */
const PLAN_SIZE = { width: 460, captions: 50, minHeight: 110, maxHeight: 230 };

export interface ReportOrigin {
  /** ISO 8601. */
  date: string;
  appVersion: string;
}

const VERDICT_TERMS: [string, string][] = [
  ['Passable', 'Recorded key presses, the witness, carry the player from the start to the goal in one unbroken run.'],
  ['Impassable', 'A search that overestimates the player’s reach finds no way to the goal.'],
  ['Undecided', 'Neither could be shown. The level may or may not be playable.'],
  ...SCOPES.map((scope): [string, string] => [`${SCOPE_LABELS[scope]} scope`, SCOPE_MEANINGS[scope]]),
  ['Stretch', 'A run of obstacles and gaps. Those after a stop are judged as if the player had arrived.'],
];

const { people, ...MODEL_DEFINITIONS } = DIFFICULTY_DEFINITIONS;
const DIFFICULTY_TERMS: [string, string][] = [
  ...Object.values(MODEL_DEFINITIONS).map(({ label, text }): [string, string] => [label, text]),
  ['Difficulty curve', curveKey()],
];

/** The results, grouped by the player that they were judged for. */
function byPlayer(levels: readonly CheckedLevel[]): LevelResult[][] {
  const results = levels.flatMap(({ result }) => result ?? []);
  return [...groupBy(results, ({ preset, config }) => JSON.stringify([preset, config.player])).values()];
}

/** The timing errors of the levels whose difficulty was measured. */
function timingErrors(levels: readonly CheckedLevel[]): number[] {
  return levels.flatMap(({ result }) =>
    result?.config.difficulty.enabled ? result.config.difficulty.timingError : [],
  );
}

function difficultyCells({ result }: CheckedLevel): string[] {
  const rate = (result && levelDifficulty(result.check)?.successRate.value) ?? null;
  const tightest = result && tightestOf(result.check.stretches);
  return [rate === null ? '' : formatValue(rate, '%', 1), tightest ? windowText(tightest) : ''];
}

function lead(levels: readonly CheckedLevel[], scope: Scope): ReportBlock[] {
  const groups = byPlayer(levels);
  const players = groups.map(({ length, 0: { preset, config } }) => {
    const subject = groups.length > 1 ? `For ${formatCount(length, 'level')}, the` : 'The';
    return `${subject} settings start from the preset “${preset}”. ${describePlayer(config.player)}`;
  });
  const other = scope === 'track' ? 'corridor' : 'track';
  const warned = levels.filter(({ result }) => result?.warnings.length).length;
  const warning = `${formatCount(warned, 'level')} ${warned === 1 ? 'has' : 'have'} warnings, and may not be what the author meant. See “Errors and warnings”.`;
  const errors = timingErrors(levels);
  const columns = [
    textColumn('Level', errors.length > 0 ? 3 : 4),
    textColumn(`Verdict, ${scope}`, 1.5),
    numberColumn('Stopped at', 1.3),
    textColumn(`Verdict, ${other}`, 1.6),
    numberColumn('Warnings', 1.1),
    ...(errors.length > 0 ? [numberColumn('Mean success', 1.2), numberColumn('Tightest window', 1.2)] : []),
  ];
  const toRow = (level: CheckedLevel): string[] => {
    const stoppedAt = level.result?.check.rulings[scope].stoppedAt ?? null;
    return [
      level.file,
      levelOutcome(level, scope),
      stoppedAt === null ? '' : formatValue(stoppedAt, 'm', 1),
      level.result?.check[other] ?? '',
      String(level.result?.warnings.length || ''),
      ...(errors.length > 0 ? difficultyCells(level) : []),
    ];
  };
  return [
    {
      kind: 'verdict',
      headline: outcomeCounts(levels, scope),
      text: [`These verdicts are for the ${scope} scope. ${SCOPE_MEANINGS[scope]}`, ...players].join('\n'),
    },
    ...(warned > 0 ? [{ kind: 'warning' as const, text: warning }] : []),
    ...(errors.length > 0 ? [{ kind: 'warning' as const, text: modelSentence(errors) }] : []),
    ...cappedTable(columns, levels, toRow, 'verdicts.csv'),
  ];
}

function problemSections(levels: readonly CheckedLevel[]): ReportSection[] {
  const problems = levels.flatMap(({ file, error, result }) =>
    error === null ? (result?.warnings ?? []).map((text) => [file, text]) : [[file, `Error: ${error}`]],
  );
  const blocks = cappedTable([textColumn('Level'), textColumn('Problem', 3)], problems, (row) => row, 'verdicts.csv');
  return problems.length > 0 ? [{ title: 'Errors and warnings', blocks }] : [];
}

function planBlock(scene: LevelScene, ruling: Ruling, along: Span, caption: string): ReportBlock {
  const chart = levelPlan(scene, ruling, along);
  const metres = [chart, chart.side ?? chart].reduce((sum, { across }) => sum + across[1] - across[0], 0);
  const height = PLAN_SIZE.captions + (PLAN_SIZE.width * metres) / (along[1] - along[0]);
  return { kind: 'chart', chart, caption, height: clamp(height, PLAN_SIZE.minHeight, PLAN_SIZE.maxHeight) };
}

function stretchBlocks({ check }: LevelResult, scope: Scope): ReportBlock[] {
  const failed = check.stretches.filter((finding) => verdictOf(finding, scope) !== 'passable');
  if (failed.length === 0 || check.stretches.length === 1) return [];
  const rows = failed.slice(0, MAX_STRETCHES_LISTED).map((finding) => {
    const { id, zStart, zEnd } = finding.stretch;
    const why = finding.rulings ? explainRuling(finding.rulings[scope]) : '';
    return [id, formatSpan([zStart, zEnd], 'm', 1), verdictOf(finding, scope), why];
  });
  const more = failed.length - rows.length;
  const columns = [
    textColumn('Stretch'),
    textColumn('At', 2),
    textColumn(`Verdict, ${scope}`, 1.7),
    textColumn('Why', 5),
  ];
  return [
    { kind: 'table', columns, rows: more > 0 ? [...rows, ['', `and ${formatNumber(more)} more`, '', '']] : rows },
  ];
}

function levelBlocks(file: string, result: LevelResult, scope: Scope): ReportBlock[] {
  const { rulings, stretches } = result.check;
  const ruling = rulings[scope];
  const scene = levelScene(result);
  const passed = stretches.filter((finding) => verdictOf(finding, scope) === 'passable').length;
  const counts =
    stretches.length > 0 ? `Passable stretches: ${passed} of ${stretches.length}.` : 'It has no obstacle or gap.';
  const blocks: ReportBlock[] = [
    { kind: 'subheading', text: `${file}: ${ruling.verdict}` },
    planBlock(
      scene,
      ruling,
      scene.whole,
      `The whole level, ${scope} scope. ${explainRuling(ruling)} ${counts}`.replace('  ', ' '),
    ),
  ];
  if (scene.whole[1] - scene.whole[0] > CLOSE_UP.from && stretches.length > 0) {
    const z = ruling.stoppedAt ?? stretches[0].stretch.zStart + CLOSE_UP.length / 3;
    const caption = `A closer view of ${ruling.stoppedAt === null ? 'the first obstacles' : 'the stop'}, ${scope} scope.`;
    blocks.push(planBlock(scene, ruling, spanAbout(scene, z, CLOSE_UP.length), caption));
  }
  return [...blocks, ...stretchBlocks(result, scope), ...levelDifficultyBlocks(stretches, scene.whole)];
}

function levelSections(levels: readonly CheckedLevel[], scope: Scope): ReportSection[] {
  const checked = levels.flatMap(({ file, result }) => (result ? { file, result } : []));
  if (checked.length === 0) return [];
  const cut =
    checked.length > MAX_LEVELS_DRAWN
      ? `The first ${MAX_LEVELS_DRAWN} of ${formatNumber(checked.length)} levels are drawn, worst first. `
      : '';
  const blocks = checked.slice(0, MAX_LEVELS_DRAWN).flatMap(({ file, result }) => levelBlocks(file, result, scope));
  return [{ title: 'Levels', blocks: [{ kind: 'paragraph', text: cut + SCENE_PLAN_KEY }, ...blocks] }];
}

function settingsBlocks([{ preset, config }]: LevelResult[]): ReportBlock[] {
  const settings = abilitySettings(config.player);
  const items = Object.entries(settings).map(([key, value]): [string, string] => {
    const { control } = PLAYER_SETTINGS.player[key as keyof typeof settings];
    return [`player.${key}`, `${value} ${control.kind === 'number' ? control.unit : ''}`];
  });
  const { width, centerX } = config.scanner;
  return [
    { kind: 'subheading', text: `Settings, starting from the preset “${preset}”` },
    { kind: 'facts', items: [...items, ['scanner.width', `${width} m`], ['scanner.centerX', `${centerX} m`]] },
  ];
}

export function levelsReport(given: readonly CheckedLevel[], scope: Scope, origin: ReportOrigin): ReportDocument {
  const rank = (level: CheckedLevel): number => LEVEL_OUTCOMES.indexOf(levelOutcome(level, scope));
  const levels = given.toSorted((a, b) => rank(a) - rank(b));
  const terms = timingErrors(levels).length > 0 ? [...VERDICT_TERMS, ...DIFFICULTY_TERMS] : VERDICT_TERMS;
  const method: ReportBlock[] = [{ kind: 'terms', items: terms }, ...byPlayer(levels).flatMap(settingsBlocks)];
  return {
    kind: 'Level check',
    title:
      levels.length === 1
        ? `Can ${levels[0].file} be played?`
        : `Can these ${formatNumber(levels.length)} levels be played?`,
    subtitle: `Checked on ${origin.date.slice(0, 10)} by version ${ORACLE_VERSION} of the oracle`,
    date: origin.date,
    footer: `Outrider ${origin.appVersion} · level check, ${scope} scope`,
    lead: lead(levels, scope),
    sections: [
      ...problemSections(levels),
      ...levelScorerSections(levels, scope),
      ...levelSections(levels, scope),
      { title: 'Definitions and settings', blocks: method },
    ],
  };
}
