import { FileDown, Play, Plus, Square, Trophy, X } from 'lucide-react';
import { type CSSProperties, type ReactElement, useState } from 'react';
import type { Table as CsvTable } from '../../../core/analysis/table';
import { differencesCsv, flagsCsv, scoresCsv } from '../../../core/benchmark/csv';
import {
  type BoardTable,
  costChart,
  differenceTable,
  familyTable,
  rankingTable,
  suiteText,
  undecidedTable,
} from '../../../core/benchmark/display';
import { BENCHMARK_DEFINITIONS, benchmarkReport } from '../../../core/benchmark/report';
import { SCOPES, type Scope } from '../../../core/runner/oracle/verdict';
import { SCOPE_LABELS } from '../../../core/runner/report/oracle-definitions';
import { Button } from '../../components/button';
import { ChartView } from '../../components/chart';
import { EmptyState } from '../../components/empty-state';
import { Segmented } from '../../components/fields';
import { Panel } from '../../components/panel';
import { Table } from '../../components/table';
import { usePlugInPicker } from '../../content/plug-in-picker';
import { bridge } from '../../host';
import { attempt } from '../../stores/toasts';
import { Exports, save } from '../exports';
import { addDetector, removeDetector, type Scored, startBenchmark, useBenchmark } from './store';
import './benchmark.css';

const SCOPE_OPTIONS = SCOPES.map((value) => ({ value, label: SCOPE_LABELS[value] }));

function TablePanel({ area, table, csv }: { area: string; table: BoardTable; csv: CsvTable }): ReactElement {
  const { name, title, caption, rows } = table;
  const columns = table.columns.map(({ label, numeric }, i) => ({
    title: label,
    definition: BENCHMARK_DEFINITIONS[label] ?? caption,
    numeric,
    cell: (row: string[]) => <span title={row[i]}>{row[i]}</span>,
  }));
  return (
    <Panel title={title} area={area} tools={<Exports name={name} table={csv} display={table} />}>
      <p className="benchmark-caption truncate muted" title={caption}>
        {caption}
      </p>
      <Table label={title} columns={columns} rows={rows} keyOf={([first]) => first} />
    </Panel>
  );
}

function Results({ scored: { board, run }, scope }: { scored: Scored; scope: Scope }): ReactElement {
  const chart = costChart(board, scope);
  return (
    <div className="panel-grid benchmark-page" style={{ '--rows': chart.series.length } as CSSProperties}>
      <TablePanel area="ranking" table={rankingTable(board, scope)} csv={scoresCsv(board)} />
      <Panel
        title="Accuracy against cost"
        definition={BENCHMARK_DEFINITIONS['ms per km']}
        area="chart"
        tools={<Exports name={`cost-${scope}`} chart={chart} />}
      >
        <ChartView chart={chart} />
      </Panel>
      <TablePanel area="differences" table={differenceTable(board, scope)} csv={differencesCsv(board)} />
      <TablePanel area="families" table={familyTable(board, scope)} csv={scoresCsv(board)} />
      <TablePanel area="undecided" table={undecidedTable(board)} csv={flagsCsv(board, run.stretches)} />
    </div>
  );
}

function savePdf({ board, origin }: Scored): Promise<void> {
  const report = benchmarkReport(board, origin);
  return save('Making the PDF', (options) => bridge().save('saveDocument', { name: 'leaderboard', report }, options));
}

export function BenchmarkPage(): ReactElement {
  const { detectors, job, scored } = useBenchmark();
  const [scope, setScope] = useState<Scope>('corridor');
  const picker = usePlugInPicker('detector', addDetector);
  return (
    <>
      <div className="view-head row">
        <h2>Benchmark</h2>
        {scored && <Segmented<Scope> label="Scope" value={scope} options={SCOPE_OPTIONS} onChange={setScope} />}
        <span className="grow truncate muted">{scored && suiteText(scored.board)}</span>
        <Button icon={FileDown} disabled={!scored} onClick={() => scored && savePdf(scored)}>
          Save PDF
        </Button>
      </div>
      <div className="benchmark-run row">
        {job ? (
          <>
            <progress aria-label="Progress" value={job.progress.fraction ?? undefined} />
            <span className="grow numeric">{job.progress.label}</span>
            <Button icon={Square} onClick={job.cancel}>
              Cancel
            </Button>
          </>
        ) : (
          <>
            <span className="muted">Detectors: the paper’s five and reach</span>
            {detectors.map(({ name, file }) => (
              <Button
                key={name}
                icon={X}
                aria-label={`Remove ${name}`}
                title={`Remove ${file}`}
                onClick={() => removeDetector(name)}
              >
                {name}
              </Button>
            ))}
            <Button variant="quiet" icon={Plus} onClick={() => attempt(picker.open)}>
              Add your detector
            </Button>
            {picker.input}
            <span className="grow" />
            <Button variant="primary" icon={Play} onClick={startBenchmark}>
              Run the benchmark
            </Button>
          </>
        )}
      </div>
      {scored ? (
        <Results scored={scored} scope={scope} />
      ) : (
        <EmptyState icon={Trophy} title={job ? 'Scoring the detectors' : 'Compare detectors on one fixed suite'}>
          {job
            ? 'You can use other views meanwhile, but heavy work disturbs the times.'
            : 'Run the benchmark to score them against the oracle’s verdicts. It takes about a minute. Your own detector is a JavaScript or Python file, and runs with your permissions.'}
        </EmptyState>
      )}
    </>
  );
}
