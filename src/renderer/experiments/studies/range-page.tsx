import { Grid3x3 } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useEffect, useState } from 'react';
import type { Subject } from '../../../bridge/calls/studies';
import { formatCount, formatValue } from '../../../core/analysis/format';
import { RANGE_MARGINS } from '../../../core/analysis/plots/range';
import { binText, type RangeBin, type RangeChart, rangeTable } from '../../../core/analysis/range-chart';
import { TILE_MEASURES } from '../../../core/runner/measures/list';
import type { TileMeasureInfo } from '../../../core/runner/measures/tile-measure';
import type { TilePreview } from '../../../core/runner/report/expressive-range';
import { Awaiting, useAnswer } from '../../components/answer';
import { ChartView } from '../../components/chart';
import { EmptyState } from '../../components/empty-state';
import { type Fact, Facts } from '../../components/facts';
import { SelectField } from '../../components/fields';
import { Notice } from '../../components/notice';
import { Panel } from '../../components/panel';
import { Exports } from '../exports';
import { useExperiments } from '../store';
import { describeCoverage, SubjectPicker } from './subject-picker';

type Axes = Record<'x' | 'y', string>;

type Measures = readonly TileMeasureInfo[];

const ARROWS: Record<string, [columns: number, rows: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

function describeBin({ x, y }: RangeChart, { column, row, count }: RangeBin): string {
  return `${x.label} ${binText(x, column)}, ${y.label} ${binText(y, row)}: ${formatCount(count, 'tile')}`;
}

/** The index of the nearest bin in a direction, or −1. Sideways distance counts double. */
function nextBin(bins: readonly RangeBin[], from: RangeBin, [dx, dy]: [number, number]): number {
  const costs = bins.map(({ column, row }) => {
    const [across, up] = [column - from.column, row - from.row];
    const ahead = across * dx + up * dy;
    return ahead > 0 ? ahead + 2 * Math.abs(across * dy + up * dx) : Infinity;
  });
  return costs.findIndex((cost) => cost < Infinity && cost === Math.min(...costs));
}

interface BinButtonsProps {
  chart: RangeChart;
  chosen: number;
  onChoose(place: number): void;
}

/** A button over each bin that holds a tile. They are one tab stop, and the arrow keys move among them. */
function BinButtons({ chart, chosen, onChoose }: BinButtonsProps): ReactElement {
  const { top, right, bottom, left } = RANGE_MARGINS;
  const [columns, rows] = [chart.x.edges.length - 1, chart.y.edges.length - 1];
  const style = {
    inset: `${top}em ${right}em ${bottom}em ${left}em`,
    gridTemplate: `repeat(${rows}, 1fr) / repeat(${columns}, 1fr)`,
  };

  function onKeyDown(event: KeyboardEvent<HTMLElement>, bin: RangeBin): void {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const buttons = event.currentTarget.parentElement?.querySelectorAll('button');
    buttons?.[nextBin(chart.bins, bin, ARROWS[event.key])]?.focus();
  }

  return (
    <div className="range-bins" style={style}>
      {chart.bins.map((bin, place) => (
        <button
          key={`${bin.column} ${bin.row}`}
          type="button"
          style={{ gridColumn: bin.column + 1, gridRow: rows - bin.row }}
          tabIndex={place === chosen ? 0 : -1}
          aria-label={describeBin(chart, bin)}
          aria-current={place === chosen}
          onPointerEnter={() => onChoose(place)}
          onFocus={() => onChoose(place)}
          onKeyDown={(event) => onKeyDown(event, bin)}
        />
      ))}
    </div>
  );
}

const PLAN =
  "The bin's first tile from above, in metres, before any removal. Filled shapes lie below the player's height. The dashed lines bound the corridor.";

function Preview({
  preview,
  caption,
  shown,
}: {
  preview: TilePreview;
  caption: string;
  shown: Measures;
}): ReactElement {
  const { seed, index, theme, measures, plan } = preview;
  const facts = shown.map(
    ({ name, label, unit, decimals, text }): Fact => [label, formatValue(measures[name], unit, decimals), text],
  );
  return (
    <Panel title="Tile preview" definition={PLAN} tools={<span className="muted">{caption}</span>}>
      <div className="range-preview">
        <ChartView chart={plan} />
        <Facts facts={[['Tile', `${index} of seed ${seed}`], ['Theme', theme], ...facts]} />
      </div>
    </Panel>
  );
}

interface RangeProps {
  subject: Subject;
  axes: Axes;
  /** Gets the measures that the subject has, its metrics included. */
  onMeasures(measures: Measures): void;
}

function Range({ subject, axes, onMeasures }: RangeProps): ReactElement {
  const answer = useAnswer('expressiveRange', { subject, ...axes });
  const [pointed, setPointed] = useState<number | null>(null);
  useEffect(() => {
    if (answer.value) onMeasures(answer.value.measures);
  }, [answer.value, onMeasures]);
  if (!answer.value) return <Awaiting answer={answer} failure="These tiles cannot be plotted" />;
  const { chart, previews, tiles, leftOut, measures, warnings } = answer.value;
  if (previews.length === 0) {
    return (
      <EmptyState icon={Grid3x3} title="No tile has both measures">
        Asymmetry needs an object in the player’s way, and difficulty a passable stretch. Choose another measure, or a
        longer or denser run.
      </EmptyState>
    );
  }
  const counts = chart.bins.map((bin) => bin.count);
  const chosen = pointed ?? counts.indexOf(Math.max(...counts));
  const omitted = leftOut > 0 ? `; ${leftOut} with an undefined measure left out` : '';
  const tools = (
    <>
      <span className="muted">{`${formatCount(tiles, 'tile')} from ${describeCoverage(answer.value)}${omitted}`}</span>
      <Exports name={`expressive-range-${axes.x}-${axes.y}`} chart={chart} table={rangeTable(chart)} />
    </>
  );
  return (
    <div className="panel-grid range-page">
      <Panel title="Tiles" definition="Point at a bin, or reach it with Tab and the arrow keys." tools={tools}>
        {warnings.map((text) => (
          <Notice key={text} tone="warning">
            {text}
          </Notice>
        ))}
        <div className="range-plot">
          <ChartView chart={chart} />
          <BinButtons chart={chart} chosen={chosen} onChoose={setPointed} />
        </div>
      </Panel>
      <Preview shown={measures} preview={previews[chosen]} caption={describeBin(chart, chart.bins[chosen])} />
    </div>
  );
}

export function RangePage(): ReactElement {
  const subject = useExperiments((state) => state.subjects.range);
  const [axes, setAxes] = useState<Axes>({ x: 'narrowestOpening', y: 'corridorIntrusion' });
  const [measures, setMeasures] = useState<Measures>(TILE_MEASURES);
  const axisField = (axis: keyof Axes, label: string): ReactElement => (
    <SelectField
      label={label}
      help={measures.find(({ name }) => name === axes[axis])?.text ?? ''}
      value={axes[axis]}
      options={measures.map(({ name, label: text }) => ({ value: name, label: text }))}
      onChange={(measure) => setAxes({ ...axes, [axis]: measure })}
    />
  );
  return (
    <>
      <div className="view-head row">
        <h2>Expressive range</h2>
        <SubjectPicker slot="range" label="Tiles of" />
        {axisField('x', 'Across')}
        {axisField('y', 'Up')}
      </div>
      {subject ? (
        <Range key={JSON.stringify([subject, axes])} subject={subject} axes={axes} onMeasures={setMeasures} />
      ) : (
        <EmptyState icon={Grid3x3} title="See what kinds of tile a generator makes">
          Choose a session or a sweep’s cell above. Its tiles are counted on two measures, and pointing at a bin shows
          one of them.
        </EmptyState>
      )}
    </>
  );
}
