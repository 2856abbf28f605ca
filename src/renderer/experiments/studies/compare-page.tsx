import { ArrowLeftRight, GitCompareArrows } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Comparison, Subject } from '../../../bridge/calls/studies';
import { measureLabel } from '../../../core/analysis/measure';
import { differencesTable, type MeasureDifference, type SettingDifference } from '../../../core/comparison/differences';
import { differenceParts, differencesDisplay, pairingText, valueParts } from '../../../core/comparison/display';
import { histogramTable, SIDES } from '../../../core/comparison/histograms';
import { Awaiting, useAnswer } from '../../components/answer';
import { IconButton } from '../../components/button';
import { ChartView } from '../../components/chart';
import { Definition } from '../../components/definition';
import { EmptyState } from '../../components/empty-state';
import { Notice, Swatch } from '../../components/notice';
import { Panel } from '../../components/panel';
import { type Column, Table } from '../../components/table';
import { usePalette } from '../../stores/theme';
import { Estimate } from '../estimate';
import { Exports } from '../exports';
import { chooseSubjects, useExperiments } from '../store';
import { describeCoverage, SubjectPicker } from './subject-picker';

const SLOTS = ['a', 'b'] as const;

const SETTING_COLUMNS: Column<SettingDifference>[] = [
  { title: 'Setting', definition: 'Its value at the start of each side.', cell: ({ key }) => <code>{key}</code> },
  ...SLOTS.map((slot, i) => ({
    title: SIDES[i].label,
    definition: `Its value in ${SIDES[i].label}.`,
    width: 76,
    cell: (row: SettingDifference) => (
      <span className="setting-value" title={row[slot] ?? undefined}>
        {row[slot] ?? '–'}
      </span>
    ),
  })),
];

const MEASURE_COLUMNS: Column<MeasureDifference>[] = [
  {
    title: 'Measure',
    definition: 'Point at one for its definition.',
    cell: ({ measure }) => <Definition text={measure.definition.text}>{measureLabel(measure)}</Definition>,
  },
  ...SLOTS.map((slot, i) => ({
    title: SIDES[i].label,
    definition:
      'The value and its 95% interval: over seeds for a cell, and over tiles or seconds for a session. Identical runs count as one session. A mean has no interval if all its values are the same.',
    width: 166,
    cell: (row: MeasureDifference) => <Estimate parts={valueParts(row.measure, row[slot])} />,
  })),
  {
    title: 'B − A',
    definition:
      'The difference and its 95% interval. It is bold only if it still differs from zero after Holm’s correction for the number of rows. Shares differ by percentage points.',
    width: 200,
    cell: (row) => <Estimate parts={differenceParts(row)} isNotable={row.isSignificant} />,
  },
];

function Findings({ comparison }: { comparison: Comparison }): ReactElement {
  const { settings, differences, histograms, coverage, warnings } = comparison;
  const sampled = `Each side's bins are shares of its own total. A has ${describeCoverage(coverage[0])}, and B ${describeCoverage(coverage[1])}.`;
  const tools = (
    <>
      <span className="muted">
        {coverage.every(({ isRepeated }) => isRepeated) ? 'Identical runs count once' : pairingText(differences)}
      </span>
      <Exports name="differences" table={differencesTable(differences)} display={differencesDisplay(differences)} />
    </>
  );
  return (
    <div className="panel-grid compare-page">
      <Panel title="Settings that differ" area="settings">
        {settings.length > 0 ? (
          <Table label="Settings that differ" columns={SETTING_COLUMNS} rows={settings} keyOf={(row) => row.key} />
        ) : (
          <EmptyState title="None">Both sides began with the same settings and seeds.</EmptyState>
        )}
      </Panel>
      <Panel title="Differences" area="differences" tools={tools}>
        {warnings.map((text) => (
          <Notice key={text} tone="warning">
            {text}
          </Notice>
        ))}
        <Table label="Differences" columns={MEASURE_COLUMNS} rows={differences} keyOf={(row) => row.measure.key} />
      </Panel>
      <div className="compare-histograms">
        {histograms.map((chart) => (
          <Panel
            key={chart.title}
            title={chart.title}
            definition={sampled}
            tools={<Exports name={chart.title} chart={chart} table={histogramTable(chart)} />}
          >
            <ChartView chart={chart} />
          </Panel>
        ))}
      </div>
    </div>
  );
}

function Compared(sides: Record<'a' | 'b', Subject>): ReactElement {
  const answer = useAnswer('compare', sides);
  return answer.value ? (
    <Findings comparison={answer.value} />
  ) : (
    <Awaiting answer={answer} failure="These cannot be compared" />
  );
}

export function ComparePage(): ReactElement {
  const { a, b } = useExperiments((state) => state.subjects);
  const palette = usePalette();
  const [left, right] = SIDES.map(({ label, tone }, i) => (
    <span key={label} className="row grow">
      <Swatch color={palette[tone]} />
      <strong>{label}</strong>
      <SubjectPicker slot={SLOTS[i]} label={`Side ${label}`} />
    </span>
  ));
  return (
    <>
      <div className="view-head row">
        <h2>Compare</h2>
        {left}
        <IconButton icon={ArrowLeftRight} label="Swap sides" onClick={() => chooseSubjects({ a: b, b: a })} />
        {right}
      </div>
      {a && b ? (
        <Compared a={a} b={b} />
      ) : (
        <EmptyState icon={GitCompareArrows} title="Put two results side by side">
          Choose a session or a sweep’s cell for A and for B. Cells are paired on the seeds that both have run.
        </EmptyState>
      )}
    </>
  );
}
