// Saving what the Experiments view shows.
import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Saved } from '../../bridge/calls/saving';
import type { CallOptions } from '../../bridge/client/bridge';
import type { Chart } from '../../core/analysis/chart';
import { chartToSvg, SVG_FILE_FRAME } from '../../core/analysis/draw-chart';
import { type TextTable, toLatex } from '../../core/analysis/latex';
import type { Table } from '../../core/analysis/table';
import { Button } from '../components/button';
import { bridge } from '../host';
import { announceSaved } from '../stores/library';
import { attemptTask } from '../stores/toasts';

export function save(label: string, call: (options: CallOptions) => Promise<Saved>): Promise<void> {
  return attemptTask(label, async (options) => announceSaved(await call(options)));
}

export function saveText(name: string, extension: 'svg' | 'tex' | 'json', text: string): Promise<void> {
  return save('Saving', () => bridge().save('saveText', { name, extension, text }));
}

function saveTable(name: string, { columns, rows }: Table): Promise<void> {
  return save('Saving', () => bridge().save('saveTable', { name, columns, rows: [...rows()] }));
}

interface ExportsProps {
  /** The files' name, without an extension. */
  name: string;
  chart?: Chart;
  table?: Table;
  display?: TextTable;
}

/** A button for each form that is given: a chart as SVG, its numbers as CSV, and a table as LaTeX. */
export function Exports({ name, chart, table, display }: ExportsProps): ReactElement {
  const formats = [
    chart && { label: 'SVG', run: () => saveText(name, 'svg', chartToSvg(chart, { ...SVG_FILE_FRAME, document })) },
    table && { label: 'CSV', run: () => saveTable(name, table) },
    display && { label: 'LaTeX', run: () => saveText(name, 'tex', toLatex(display)) },
  ].filter((format) => format !== undefined);
  return (
    <span className="exports row muted">
      <Download />
      {formats.map(({ label, run }) => (
        <Button key={label} variant="quiet" aria-label={`Save as ${label}`} onClick={run}>
          {label}
        </Button>
      ))}
    </span>
  );
}
