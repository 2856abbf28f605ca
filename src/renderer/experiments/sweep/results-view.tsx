import { ChartSpline } from 'lucide-react';
import type { ReactElement } from 'react';
import { create } from 'zustand';
import type { SweepKey } from '../../../bridge/calls/sweeps';
import { formatCount, formatValue } from '../../../core/analysis/format';
import { type MeasureInfo, measureLabel } from '../../../core/analysis/measure';
import { sweepAnswer } from '../../../core/sweep/answer';
import type { SweepChart } from '../../../core/sweep/chart-parts';
import { chartRequests, chartsFor, heatMaps, isMeasured, responseCharts } from '../../../core/sweep/charts';
import { axesOf } from '../../../core/sweep/grid';
import { countRuns, type SweepResults } from '../../../core/sweep/results';
import { sourceName } from '../../../core/sweep/title';
import { ChartView } from '../../components/chart';
import { EmptyState } from '../../components/empty-state';
import { Segmented, SelectField } from '../../components/fields';
import { Badge, Notice } from '../../components/notice';
import { Panel } from '../../components/panel';
import { Exports } from '../exports';
import { AnswerView } from './answer-view';
import { CellsTable, FailuresTable, PairsTable, RunsTable } from './result-tables';

type Tab = 'charts' | 'cells' | 'runs' | 'pairs' | 'failed';

/** Stands for the measures that the plan asks for, or else the headline ones. */
const OVERVIEW = '';
/** More columns than these would not fit in a table. */
const OVERVIEW_COLUMNS = 3;

interface Choices {
  tab: Tab;
  measure: string;
  /** The setting on the horizontal axis; empty leaves it to the chart. */
  across: string;
  /** Whose runs are listed; null for every cell. */
  cell: number | null;
}

const FIRST_CHOICES: Choices = { tab: 'charts', measure: OVERVIEW, across: '', cell: null };

/** Kept for each sweep, so that the choices survive a visit to Review. */
const useChoices = create<Record<SweepKey, Choices>>(() => ({}));

function chartsOf(results: SweepResults, measure: string, across: string): SweepChart[] {
  if (measure === OVERVIEW) return chartRequests(results).flatMap((request) => chartsFor(results, request));
  const xKey = across || undefined;
  return [...responseCharts(results, { measures: [measure] }, xKey), ...heatMaps(results, measure, xKey)];
}

function Charts({ charts }: { charts: SweepChart[] }): ReactElement {
  if (charts.length === 0) {
    return (
      <EmptyState icon={ChartSpline} title="Nothing is varied">
        A sweep of one cell has no curve to draw. Its estimates are under Cells.
      </EmptyState>
    );
  }
  return (
    <div className="sweep-charts" data-count={charts.length}>
      {charts.map(({ title, caption, ...data }) => (
        <Panel key={title} title={title} definition={caption} tools={<Exports {...data} />}>
          <ChartView chart={data.chart} />
        </Panel>
      ))}
    </div>
  );
}

function RunFacts({ results }: { results: SweepResults }): ReactElement {
  const { preset, seeds, distance, duration, rendered } = results.plan;
  const facts = [
    sourceName(results.plan),
    preset,
    formatCount(seeds, 'seed'),
    distance && formatValue(distance, 'm', 0),
    duration && formatValue(duration, 's', 0),
    rendered && `${rendered.width} × ${rendered.height}, ${rendered.quality}`,
  ];
  return (
    <>
      {results.machines.some(({ display }) => display?.software) && <Badge tone="warning">Software rendering</Badge>}
      <span className="truncate muted">{facts.filter(Boolean).join(' · ')}</span>
    </>
  );
}

function shownMeasures(results: SweepResults, chosen: string): MeasureInfo[] {
  const overview = (): string[] => [...new Set(chartRequests(results).flatMap((request) => request.measures))];
  const keys = chosen === OVERVIEW ? overview().slice(0, OVERVIEW_COLUMNS) : [chosen];
  return keys.flatMap((key) => results.measures.filter((measure) => measure.key === key));
}

export function SweepResultsView({ sweep, results }: { sweep: SweepKey; results: SweepResults }): ReactElement {
  const choices = useChoices((all) => all[sweep] ?? FIRST_CHOICES);
  const choose = (next: Partial<Choices>): void => useChoices.setState({ [sweep]: { ...choices, ...next } });
  const { tab: chosenTab, measure, across, cell } = choices;
  const { failures } = results;
  if (countRuns(results).finished === 0) {
    if (failures.length > 0) return <FailuresTable results={results} />;
    return (
      <EmptyState icon={ChartSpline} title="No run has finished yet">
        The charts appear with the first run, and follow the sweep as it goes.
      </EmptyState>
    );
  }
  const tabs: { value: Tab; label: string }[] = [
    { value: 'charts', label: 'Charts' },
    { value: 'cells', label: 'Cells' },
    { value: 'runs', label: 'Runs' },
    ...(results.cells.some(({ pairs }) => pairs?.length) ? [{ value: 'pairs' as const, label: 'Pairs' }] : []),
    ...(failures.length > 0 ? [{ value: 'failed' as const, label: `${failures.length} failed` }] : []),
  ];
  const tab = tabs.some(({ value }) => value === chosenTab) ? chosenTab : 'charts';
  const options = results.measures
    .filter((one) => isMeasured(results, one))
    .map((one) => ({ value: one.key, label: measureLabel(one) }));
  const axes = axesOf(results.plan).map(({ key }) => ({ value: key, label: key }));
  const measures = shownMeasures(results, measure);
  const answer = sweepAnswer(results);

  return (
    <>
      {answer && <AnswerView answer={answer} />}
      {results.warnings.length > 0 && (
        <div className="sweep-warnings">
          <Notice tone="warning">
            {results.warnings.map((warning) => (
              <p key={warning}>{warning}</p>
            ))}
          </Notice>
        </div>
      )}
      <div className="sweep-tools row">
        <Segmented<Tab> label="Results" value={tab} options={tabs} onChange={(next) => choose({ tab: next })} />
        <SelectField
          label="Measure"
          help={measure === OVERVIEW ? undefined : measures[0].definition.text}
          value={measure}
          options={[{ value: OVERVIEW, label: 'Overview' }, ...options]}
          onChange={(next) => choose({ measure: next })}
        />
        {tab === 'charts' && measure !== OVERVIEW && axes.length > 1 && (
          <SelectField
            label="Across"
            value={across}
            options={[{ value: '', label: 'Automatic' }, ...axes]}
            onChange={(next) => choose({ across: next })}
          />
        )}
        <span className="grow" />
        <RunFacts results={results} />
      </div>
      {tab === 'charts' && <Charts charts={chartsOf(results, measure, across)} />}
      {tab === 'cells' && (
        <CellsTable {...{ sweep, results, measures }} onOpen={(next) => choose({ tab: 'runs', cell: next })} />
      )}
      {tab === 'runs' && (
        <RunsTable key={cell} {...{ sweep, results, measures, cell }} onCell={(next) => choose({ cell: next })} />
      )}
      {tab === 'pairs' && <PairsTable results={results} />}
      {tab === 'failed' && <FailuresTable results={results} />}
    </>
  );
}
