// A sweep's report: what was run, each chart with its table, and how to run it again.

import { withAppendices } from '../analysis/appendices';
import type { Definition } from '../analysis/figure';
import { figure } from '../analysis/figure';
import { formatCount, formatNumber, formatValue } from '../analysis/format';
import { type MeasureInfo, measureLabel } from '../analysis/measure';
import {
  cappedTable,
  numberColumn,
  type ReportBlock,
  type ReportDocument,
  type ReportSection,
  textColumn,
} from '../analysis/report-document';
import { describeContent, plugInsIn, type RunnerContent } from '../runner/model/content';
import { SCOPES } from '../runner/oracle/verdict';
import { originsBlock, scorerDefinitions } from '../runner/report/pdf/scorer-sections';
import { BUILT_IN } from '../scenery/read-tables';
import { flattenOverrides, valueText } from '../session/config';
import { MOVED_MOST, type SweepAnswer, sweepAnswer, TRACK_SHARES } from './answer';
import { MAX_SLICES, measureNamed, type SweepChart } from './chart-parts';
import { chartRequests, chartsFor, isMeasured, varies } from './charts';
import { estimatesTable } from './estimate-tables';
import { axesOf, CONDITION, describeValues, runName, scenarioOf } from './grid';
import { isTileMeasure, isTiming } from './measures';
import type { ChartRequest, SweepPlan } from './plan';
import { countRuns, type Machine, type SweepResults } from './results';
import { fixedScorers, laterScoring, SWEEP_PAIRS, scorerMeasureGroups, sweepPairsTable } from './scorer-tables';
import { variesSetting } from './scorers';
import { sweepTitle } from './title';

const CHART_HEIGHT = 190;
const LEAD_CHART_HEIGHT = 130;
const MEASURES_PER_TABLE = 3;
const MAX_VALUES_LISTED = 24;
const MAX_MACHINES = 12;
/** With fewer seeds than this, the report warns that its intervals are wide and rough. */
const FEW_SEEDS = 5;

export const SEED_INTERVAL: Definition = {
  label: '95% interval',
  unit: '',
  decimals: 0,
  text: "A rate pools the counts of a cell's runs, and a tile mean pools their tiles; any other figure is the mean of its runs. Each seed is one cluster. A share has Wilson's interval with continuity correction at the effective sample size. Any other figure has a jackknife t interval, widened for skew, or none if every run gave the same value. One seed has no interval, and neither have runs that only repeat each other. Each interval stands alone, with no correction for the number of cells.",
};

/** Leaves out those that are varied, since each cell's own value overrides them. */
function assignments({ vary }: SweepPlan, settings: object, isWanted = (_key: string): boolean => true): string {
  const inForce = flattenOverrides(settings).filter(([key]) => !(key in vary) && isWanted(key));
  return describeValues(Object.fromEntries(inForce));
}

export function planTerms(plan: SweepPlan): [string, string][] {
  const varied = axesOf(plan)
    .filter(({ key }) => key !== CONDITION)
    .map(({ key, values }): [string, string] => {
      const more = values.length > MAX_VALUES_LISTED ? ` and ${values.length - MAX_VALUES_LISTED} more` : '';
      return ['Varied', `${key}: ${values.slice(0, MAX_VALUES_LISTED).map(valueText).join(', ')}${more}`];
    });
  const conditions = plan.conditions.map(({ name, preset = plan.preset, settings }): [string, string] => [
    'Condition',
    `${name}: ${[`preset ${preset}`, assignments(plan, settings)].filter(Boolean).join(', ')}`,
  ]);
  const fixed: [string, string][] = [
    ['In every cell', assignments(plan, plan.settings, (key) => !variesSetting(plan, key))],
    ['In other conditions', assignments(plan, plan.settings, (key) => variesSetting(plan, key))],
  ];
  return [...conditions, ...varied, ...fixed.filter(([, text]) => text)];
}

/** A train's content is its scenery alone. */
function contentText(content: unknown): string {
  if (!content) return 'Built in';
  const { source, scenery } = content as Partial<RunnerContent>;
  const tables = scenery && scenery.name !== BUILT_IN ? [`Scenery of ${scenery.name}`] : [];
  return [...(source ? [describeContent(content as RunnerContent)] : []), ...tables].join('. ') || 'Built in';
}

export function planFacts(plan: SweepPlan): [string, string][] {
  const { distance, duration, rendered } = plan;
  const limits = [distance && formatValue(distance, 'm', 0), duration && `${duration} s`].filter(Boolean);
  const hasOtherPresets = 'preset' in plan.vary || plan.conditions.some(({ preset }) => preset);
  return [
    ['Preset', hasOtherPresets ? 'As listed below' : plan.preset],
    ['Seeds', plan.seeds === 1 ? '1' : `1 to ${formatNumber(plan.seeds)}, in every cell`],
    ['Each run', limits.join(' or ') || 'To the end of the course'],
    [
      'Drawing',
      rendered ? `${rendered.width} × ${rendered.height} px, ${rendered.quality} quality` : 'None (headless)',
    ],
    ['Content', contentText(plan.content)],
  ];
}

function warnings(results: SweepResults): ReportBlock[] {
  const { plan, cells, machines, failures } = results;
  const { finished, planned } = countRuns(results);
  const texts = [
    finished < planned &&
      `Incomplete. ${formatCount(planned - finished, 'run')} of ${formatNumber(planned)} had not finished (${formatNumber(failures.length)} failed), so cells may rest on different seeds.`,
    ...results.warnings,
    plan.seeds === 1 && 'One seed gives no interval.',
    cells.some(({ distinctRuns }) => distinctRuns > 1) &&
      plan.seeds < FEW_SEEDS &&
      `With only ${plan.seeds} seeds, the intervals are wide and rough.`,
    machines.some(({ display }) => display?.software) &&
      'Software rendering. No graphics processor drew these frames, so their times say little about a real one.',
    machines.length > 1 && `The runs were made on ${machines.length} kinds of machine, whose timings are pooled.`,
  ];
  const text = texts.filter(Boolean).join('\n');
  return text ? [{ kind: 'warning', text }] : [];
}

function chartBlock({ chart, caption }: SweepChart): ReportBlock {
  return { kind: 'chart', chart, height: CHART_HEIGHT, caption };
}

function measuresIn(results: SweepResults, { measures, against }: ChartRequest): MeasureInfo[] {
  return [...(against ? [against] : []), ...measures].map((key) => measureNamed(results, key));
}

function estimateTables(results: SweepResults, measures: readonly MeasureInfo[]): ReportBlock[] {
  const blocks: ReportBlock[] = [];
  for (let first = 0; first < measures.length; first += MEASURES_PER_TABLE) {
    const { columns, rows } = estimatesTable(results, measures.slice(first, first + MEASURES_PER_TABLE));
    blocks.push(...cappedTable(columns, rows, (row) => row, 'cells.csv'));
  }
  return blocks;
}

/** `tabled` are the measures whose table is on the first page. */
function findingsSection(results: SweepResults, request: ChartRequest, tabled: readonly MeasureInfo[]): ReportSection {
  const measures = measuresIn(results, request);
  const charts = chartsFor(results, request);
  const blocks = charts.map(chartBlock);
  if (charts.length >= MAX_SLICES) {
    const text = `At most ${MAX_SLICES} combinations of the further settings are drawn. cells.csv has them all.`;
    blocks.unshift({ kind: 'paragraph', text });
  }
  if (measures.some((measure) => !tabled.includes(measure))) blocks.push(...estimateTables(results, measures));
  return { title: request.title ?? measureNamed(results, request.measures[0]).definition.label, blocks };
}

/** A sweep of one cell has no curves, only figures. */
function singleCellSection(results: SweepResults, title: string, measures: readonly MeasureInfo[]): ReportSection {
  const figures = measures.map((measure) => {
    const { value, interval, seeds, expected } = results.cells[0].estimates[measure.key];
    const { unit, decimals } = measure.definition;
    const basis =
      formatCount(seeds, 'seed') + (expected ? `; ${formatValue(expected.value, unit, decimals)} expected` : '');
    return figure(measure.key, measure.definition, value, { of: measure.of, interval, basis });
  });
  return { title, blocks: figures.length > 0 ? [{ kind: 'figures', figures }] : [] };
}

/** Tables of the measures that vary. Each of the others takes one line. */
function lookupSection(results: SweepResults, measures: readonly MeasureInfo[]): ReportSection {
  const varying = measures.filter(({ key }) => varies(results, key));
  const items = measures
    .filter((measure) => !varying.includes(measure))
    .map((measure): [string, string] => {
      const value = results.cells.map(({ estimates }) => estimates[measure.key].value).find((one) => one !== null);
      return [measureLabel(measure), formatValue(value ?? null, measure.definition.unit, measure.definition.decimals)];
    });
  const constant: ReportBlock[] = [
    { kind: 'subheading', text: 'The same in every cell that has a value' },
    { kind: 'facts', items },
  ];
  const blocks = [...estimateTables(results, varying), ...(items.length > 0 ? constant : [])];
  return { title: 'Other measures', blocks, isAppendix: true };
}

/** `chart` is the first chart of the verdicts, if there is one. */
function answerBlocks(results: SweepResults, answer: SweepAnswer, chart: ReportBlock[]): ReportBlock[] {
  const { shares, moved, movedTable, movedText } = answer;
  const verdicts = [...chart, ...estimateTables(results, shares)];
  const blocks: ReportBlock[] =
    shares.length > 0 ? [{ kind: 'subheading', text: 'Verdicts on the track' }, ...verdicts] : [];
  if (moved.length > 0) blocks.push({ kind: 'subheading', text: movedText }, { kind: 'table', ...movedTable });
  else if (movedText) blocks.push({ kind: 'paragraph', text: movedText });
  return blocks;
}

/** The sections of results, and the measures in them. */
function findings(results: SweepResults, tabled: MeasureInfo[]): { sections: ReportSection[]; shown: MeasureInfo[] } {
  const measured = results.measures.filter((measure) => isMeasured(results, measure));
  const isChosen = results.plan.charts.length > 0;
  const isUsual = ({ key, headline }: MeasureInfo): boolean => headline !== undefined || isTileMeasure(key);
  if (results.cells.length === 1) {
    const others = measured.filter((measure) => !isUsual(measure) && !tabled.includes(measure));
    const appendix = { ...singleCellSection(results, 'Other measures', others), isAppendix: true };
    return { sections: [singleCellSection(results, 'Estimates', measured.filter(isUsual)), appendix], shown: measured };
  }
  // A plan that lists its own charts gets exactly those. Otherwise a flat line is not worth a section.
  const requests = chartRequests(results).filter(
    ({ measures }) => isChosen || measures.some((key) => varies(results, key)),
  );
  const charted = [...tabled, ...requests.flatMap((request) => measuresIn(results, request))];
  const others = isChosen ? [] : measured.filter((measure) => isUsual(measure) && !charted.includes(measure));
  return {
    sections: [...requests.map((request) => findingsSection(results, request, tabled)), lookupSection(results, others)],
    shown: [...charted, ...others],
  };
}

function scorerSections(results: SweepResults): ReportSection[] {
  if (!results.scorers) return [];
  const pairs = SCOPES.flatMap((scope): ReportBlock[] => {
    const { columns, rows } = sweepPairsTable(results, scope);
    if (rows.length === 0) return [];
    return [
      { kind: 'subheading', text: `Paired differences, ${scope} scope` },
      ...cappedTable(columns, rows, (row) => row, 'the JSON output'),
    ];
  });
  const estimates = scorerMeasureGroups(results).flatMap((group) => estimateTables(results, group));
  return [
    { title: 'Added detectors and metrics', blocks: [originsBlock(fixedScorers(results)), ...estimates, ...pairs] },
  ];
}

function failureSections({ failures }: SweepResults): ReportSection[] {
  const columns = [textColumn('Run', 2), textColumn('Cell', 3), numberColumn('Seed', 0.6), textColumn('Reason', 5)];
  const rows = failures.map((run) => [runName(run), describeValues(run.cell.values), String(run.seed), run.message]);
  return rows.length > 0 ? [{ title: 'Failed runs', blocks: cappedTable(columns, rows, (row) => row, 'failed/') }] : [];
}

function definitionsSection(shown: readonly MeasureInfo[], others: readonly Definition[]): ReportSection {
  const definitions = new Map(
    [...shown.map((one) => one.definition), ...others, SEED_INTERVAL].map((one) => [one.label, one.text]),
  );
  const hasTimings = shown.some(({ key }) => isTiming(key));
  const text =
    "These definitions are Outrider's own. In the tables, the interval follows each estimate in brackets. " +
    (hasTimings ? 'Times hold for the machine named below, and for the load that it was under. ' : '') +
    'cells.csv has every measure at full precision, and runs.csv every result of every run.';
  return {
    title: 'Definitions',
    blocks: [
      { kind: 'paragraph', text },
      { kind: 'terms', items: [...definitions] },
    ],
  };
}

function describeMachine({ hardware, display }: Machine): string {
  const { cpu, cores, memoryGiB, os, runtime } = hardware;
  const drawing = display ? `; ${display.renderer ?? 'no WebGL'}; ${display.browser}` : '';
  return `${cpu}, ${formatCount(cores, 'core')}, ${formatNumber(memoryGiB, 1)} GiB; ${os}; ${runtime}${drawing}`;
}

export function repeatSection(results: SweepResults, command: 'sweep' | 'tune' = 'sweep'): ReportSection {
  const { plan, machines } = results;
  const scoring = laterScoring(results, 'repeat');
  const noun = command === 'tune' ? 'tuning' : 'sweep';
  const code = plugInsIn(plan.content).map(({ info }) => `${info.file} (SHA-256 ${info.sha256.slice(0, 12)}…)`);
  const text = `The ${noun}'s folder holds its plan${plan.content === null ? '' : ' and a copy of its content'}, and can be moved. With the same simulation version, this command in that folder gives the same results, timings aside.${code.length > 0 ? ` It runs the folder's copy of ${code.join(', ')}.` : ''}`;
  const items = machines
    .slice(0, MAX_MACHINES)
    .map((machine): [string, string] => ['Machine', describeMachine(machine)]);
  return {
    title: `Repeating this ${noun}`,
    blocks: [
      { kind: 'paragraph', text },
      { kind: 'code', text: `outrider ${command} --plan plan.json --out repeat` },
      ...(scoring
        ? ([
            {
              kind: 'paragraph',
              text: 'Then this one adds the detectors and metrics that were applied after the runs:',
            },
            { kind: 'code', text: scoring },
          ] as const)
        : []),
      { kind: 'terms', items: [['Fingerprint', plan.started?.fingerprint ?? 'None'], ...items] },
    ],
  };
}

/** Removes the chart of playability from the first section, if that is what it begins with. */
function takeVerdictChart(results: SweepResults, { blocks }: ReportSection): ReportBlock[] {
  const [first] = blocks;
  if (results.plan.charts.length > 0 || first?.kind !== 'chart' || !varies(results, TRACK_SHARES[0])) return [];
  blocks.shift();
  return [{ ...first, height: LEAD_CHART_HEIGHT }];
}

export function sweepReport(results: SweepResults): ReportDocument {
  const { plan, cells } = results;
  const { at = '1970-01-01T00:00:00Z', appVersion = '', fingerprint = '' } = plan.started ?? {};
  const { finished, planned } = countRuns(results);
  const answer = sweepAnswer(results);
  const { sections, shown } = findings(results, answer?.shares ?? []);
  const progress = `${formatNumber(finished)} of ${formatCount(planned, 'run')} finished`;
  const grid = `${formatCount(cells.length, 'cell')} × ${formatCount(plan.seeds, 'seed')}. ${plan.description}`;
  // The first page stands alone, so without an answer it takes the first finding.
  const [first] = answer || sections[0].isAppendix ? [] : sections.splice(0, 1);
  const verdictChart = answer?.shares.length ? takeVerdictChart(results, sections[0]) : [];
  const definitions = definitionsSection(
    [...shown, ...(answer?.moved ?? []), ...scorerMeasureGroups(results).flat()],
    [
      ...(answer?.movedText ? [MOVED_MOST] : []),
      ...scorerDefinitions(results.scorers ?? null),
      ...(cells.some(({ pairs }) => pairs?.length) ? [SWEEP_PAIRS] : []),
    ],
  );
  return withAppendices({
    kind: 'Outrider sweep report',
    title: sweepTitle(plan),
    subtitle: `${plan.rendered ? 'Rendered' : 'Headless'} ${scenarioOf(plan)} sweep, started ${at.slice(0, 10)} ${at.slice(11, 16)} UTC`,
    date: at,
    footer: `Outrider ${appVersion} · sweep ${fingerprint.slice(0, 16)}`,
    lead: [
      answer
        ? {
            kind: 'verdict',
            headline: answer.headline,
            text: `${answer.subject}. ${answer.details} ${progress}: ${grid}`,
          }
        : { kind: 'verdict', headline: progress, text: grid },
      ...warnings(results),
      ...(answer ? answerBlocks(results, answer, verdictChart) : []),
      { kind: 'subheading', text: 'What was run' },
      { kind: 'facts', items: planFacts(plan) },
      { kind: 'terms', items: planTerms(plan) },
      ...(first ? [{ kind: 'subheading' as const, text: first.title }, ...first.blocks] : []),
    ],
    sections: [
      ...scorerSections(results),
      ...sections,
      ...failureSections(results),
      definitions,
      repeatSection(results),
    ],
  });
}
