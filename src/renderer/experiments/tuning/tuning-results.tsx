import { type ReactElement, useState } from 'react';
import type { SweepKey } from '../../../bridge/calls/sweeps';
import type { TextTable } from '../../../core/analysis/latex';
import { tuningCharts } from '../../../core/tuning/charts';
import {
  answerTable,
  explanation,
  headline,
  type PlannedTuning,
  stepsTable,
  stepsText,
  tuningWarnings,
} from '../../../core/tuning/findings';
import { ChartView } from '../../components/chart';
import { Segmented } from '../../components/fields';
import { Notice } from '../../components/notice';
import { Panel } from '../../components/panel';
import { Table } from '../../components/table';
import { Exports } from '../exports';
import { reviewRun } from '../sweep/actions';
import './tuning.css';

type Tab = 'charts' | 'trials';

const TABS: { value: Tab; label: string }[] = [
  { value: 'charts', label: 'Charts' },
  { value: 'trials', label: 'Trials' },
];

/** Narrow columns of the PDF's table keep their size, and the estimates share the rest. */
const [MIN_SHARED_WIDTH, PIXELS_PER_WIDTH] = [1.5, 80];

const ESTIMATE = 'An estimate is followed by its 95% interval over seeds, unless every seed gave the same value.';

function Text({ label, table, onOpen }: { label: string; table: TextTable; onOpen?(row: number): void }): ReactElement {
  const columns = table.columns.map(({ label: title, numeric, width }, i) => ({
    title,
    numeric,
    width: width < MIN_SHARED_WIDTH ? PIXELS_PER_WIDTH * width : undefined,
    definition: `${title}. ${ESTIMATE}`,
    cell: (row: number) => table.rows[row][i],
  }));
  return <Table {...{ label, columns, onOpen }} rows={table.rows.map((_, row) => row)} keyOf={(row) => row} />;
}

export function TuningResults({ sweep, ...planned }: PlannedTuning & { sweep: SweepKey }): ReactElement {
  const [tab, setTab] = useState<Tab>('charts');
  const { steps } = planned.tuning;
  const [warnings, charts, trials] = [tuningWarnings(planned), tuningCharts(planned), stepsText(planned)];
  return (
    <>
      <section className="tuning-answer" aria-label="Findings">
        <h3>{headline(planned)}</h3>
        <p>{explanation(planned)}</p>
        <Text label="The goal's measures" table={answerTable(planned)} />
        {warnings.length > 0 && (
          <Notice tone="warning">
            {warnings.map((warning) => (
              <p key={warning}>{warning}</p>
            ))}
          </Notice>
        )}
      </section>
      <div className="sweep-tools row">
        <Segmented<Tab> label="Results" value={tab} options={TABS} onChange={setTab} />
        <span className="grow muted">{tab === 'trials' && 'Click a trial to replay its first run.'}</span>
        <Exports name="trials" table={stepsTable(planned.tuning)} display={trials} />
      </div>
      {tab === 'trials' ? (
        <Text label="Trials" table={trials} onOpen={(row) => reviewRun(sweep, steps[row].trial, steps[row].seeds[0])} />
      ) : (
        <div className="sweep-charts" data-count={charts.length}>
          {charts.map(({ title, caption, name, chart }) => (
            <Panel key={title} title={title} definition={caption} tools={<Exports name={name} chart={chart} />}>
              <ChartView chart={chart} />
            </Panel>
          ))}
        </div>
      )}
    </>
  );
}
