import { Sigma } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Figure } from '../../core/analysis/figure';
import type { Dashboard } from '../../core/session/results';
import { Button } from '../components/button';
import { ChartView } from '../components/chart';
import { Definition } from '../components/definition';
import { Dialog } from '../components/dialog';
import { Group } from '../components/facts';
import { Panel } from '../components/panel';
import './dashboards.css';

function explain({ label, text, definition, interval, basis }: Figure): string {
  const lines = [`${label}: ${text}`, interval && `95% interval ${interval}`, basis].filter(Boolean);
  return `${lines.join('\n')}\n\n${definition}`;
}

const keepBracketWithWord = (label: string): string => label.replace(' (', '\u00a0(');

interface FigureTilesProps {
  figures: readonly Figure[];
  /** Nothing has run yet, so dashes are shown instead of "undefined". */
  isBlank: boolean;
  small?: boolean;
}

function FigureTiles({ figures, isBlank, small }: FigureTilesProps): ReactElement {
  return (
    <ul className="figure-tiles" data-small={small}>
      {figures.map((figure) => (
        <li key={figure.key}>
          <Definition text={isBlank ? figure.definition : explain(figure)}>
            <span className="figure-label muted">{keepBracketWithWord(figure.label)}</span>
            <span className="figure-value numeric" data-undefined={figure.value === null}>
              {isBlank ? '–' : figure.text}
            </span>
            {!small && <span className="figure-interval muted">{!isBlank && figure.interval}</span>}
          </Definition>
        </li>
      ))}
    </ul>
  );
}

interface FigureTableProps {
  title: string;
  figures: readonly Figure[];
  notes?: readonly string[];
}

function FigureTable({ title, figures, notes }: FigureTableProps): ReactElement {
  return (
    <Group title={title}>
      <table className="figure-table numeric" aria-label={title}>
        {notes && notes.length > 0 && <caption className="muted">{notes.join(' ')}</caption>}
        <thead className="muted">
          <tr>
            <th>Measure</th>
            <th>Value</th>
            <th>95% interval</th>
            <th>Basis</th>
          </tr>
        </thead>
        <tbody>
          {figures.map(({ key, label, definition, text, interval, basis }) => (
            <tr key={key}>
              <td>
                <Definition text={definition}>{label}</Definition>
              </td>
              <td>{text}</td>
              <td className="muted">{interval}</td>
              <td className="muted">{basis}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Group>
  );
}

/** The rest are under "All figures". */
const METRICS_SHOWN = 8;

export function MetricsPanel({ dashboard }: { dashboard: Dashboard }): ReactElement {
  const [showsAll, setShowsAll] = useState(false);
  return (
    <Panel
      title="Metrics"
      area="metrics"
      definition="Point at a value for its definition and its counts. Its 95% interval appears below it when the session is paused or over."
      tools={
        <>
          {dashboard.subject && <span className="truncate muted">{dashboard.subject}</span>}
          <Button variant="quiet" icon={Sigma} onClick={() => setShowsAll(true)}>
            All figures
          </Button>
        </>
      }
    >
      <FigureTiles figures={dashboard.metrics.slice(0, METRICS_SHOWN)} isBlank={dashboard.seconds === 0} />
      {showsAll && (
        <Dialog title="All figures" size="large" onClose={() => setShowsAll(false)}>
          <FigureTable title="Metrics" figures={dashboard.metrics} />
          <FigureTable title="Counts and costs" figures={dashboard.details} notes={dashboard.caveats} />
          <FigureTable title={dashboard.timing.title} figures={dashboard.timing.figures} />
        </Dialog>
      )}
    </Panel>
  );
}

/** The rest are under "All figures". */
const TIMING_FIGURES_SHOWN = 4;

/** Nothing for a headless session, or before a frame has been measured. */
function OverheadReading({ figures }: { figures: readonly Figure[] }): ReactElement | null {
  const [ms, share] = figures.filter(({ key }) => key.startsWith('frameTime.overhead.all.'));
  if (!share || share.value === null) return null;
  return (
    <Definition text={`${explain(ms)}\n\n${explain(share)}`}>
      <span className="numeric">
        <span className="muted">Overhead</span> {ms.text} · {share.text}
      </span>
    </Definition>
  );
}

export function TimingPanel({ dashboard: { timing, seconds } }: { dashboard: Dashboard }): ReactElement {
  return (
    <Panel
      title={timing.title}
      area="timing"
      definition={timing.chart.title}
      tools={<OverheadReading figures={timing.figures} />}
    >
      <FigureTiles small isBlank={seconds === 0} figures={timing.figures.slice(0, TIMING_FIGURES_SHOWN)} />
      <ChartView chart={timing.chart} />
    </Panel>
  );
}
