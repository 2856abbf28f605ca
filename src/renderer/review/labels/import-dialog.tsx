// Importing labels: first what the import would do to each row, and only then the import.
import { Upload } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { ImportedRow, SourceKey } from '../../../bridge/calls/labels';
import { importSentence, OUTCOME_NAMES } from '../../../bridge/label-text';
import { SCOPES, type Scope } from '../../../core/runner/oracle/verdict';
import { useAnswer } from '../../components/answer';
import { Dialog, SubmitOrCancel } from '../../components/dialog';
import { Select } from '../../components/fields';
import { FileButton } from '../../components/file-button';
import { Badge, Notice, type NoticeTone } from '../../components/notice';
import { PAGE_SIZE, Pager } from '../../components/table';
import { bridge } from '../../host';
import { attempt, attemptTask, showToast } from '../../stores/toasts';
import { LabelWarnings } from './history-dialog';
import { labelsChanged, type Upload as UploadedFile, uploadOf } from './sources';
import './agreement.css';

interface ImportTarget {
  source: SourceKey | null;
  shownScope: Scope | null;
}

/** In the order in which rows are listed: those most likely to surprise come first. */
const TONES: Partial<Record<ImportedRow['outcome'], NoticeTone>> = {
  left: 'warning',
  removed: 'danger',
  changed: 'neutral',
  added: 'good',
};

function RowTable({ rows, fileName }: { rows: ImportedRow[]; fileName: string }): ReactElement {
  const [offset, setOffset] = useState(0);
  const sorted = Object.keys(TONES).flatMap((outcome) => rows.filter((row) => row.outcome === outcome));
  return (
    <>
      <table className="count-table import-rows" aria-label="Rows">
        <thead className="muted">
          <tr>
            {['Where', 'Annotator', 'Stretch', 'Result', 'Details'].map((title) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sorted.slice(offset, offset + PAGE_SIZE).map(({ place, annotator, stretch, scope, outcome, reason }) => (
            <tr key={place}>
              <th scope="row">{place.replace(`${fileName}, `, '')}</th>
              <td>{annotator}</td>
              <td>{`${stretch}, ${scope}`}</td>
              <td>
                <Badge tone={TONES[outcome]}>{OUTCOME_NAMES[outcome]}</Badge>
              </td>
              <td>{reason}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > PAGE_SIZE && <Pager offset={offset} pageSize={PAGE_SIZE} total={rows.length} onMove={setOffset} />}
    </>
  );
}

function ImportDialog({
  file,
  source,
  shownScope,
  onClose,
}: ImportTarget & { file: UploadedFile; onClose(): void }): ReactElement {
  const [scope, setScope] = useState<Scope | null>(null);
  const { value: preview, error } = useAnswer('importLabels', { file, source, shownScope, scope, dryRun: true });

  function submit(): void {
    if (!preview?.added) return;
    onClose();
    void attemptTask('Importing labels', async ({ onProgress }) => {
      const imported = await bridge().call(
        'importLabels',
        { file, source, shownScope, scope, dryRun: false },
        { onProgress },
      );
      showToast('good', `${importSentence(imported)} “Annotators and imports” can undo it.`);
      for (const warning of imported.warnings) if (!preview.warnings.includes(warning)) showToast('danger', warning);
      await labelsChanged();
    });
  }

  const footer = (
    <>
      <span className="grow muted">Nothing has been written yet.</span>
      <SubmitOrCancel label="Import" disabled={!preview?.added} onCancel={onClose} />
    </>
  );
  return (
    <Dialog title={`Import ${file.name}`} size="large" onClose={onClose} onSubmit={submit} footer={footer}>
      <div className="label-changes stack">
        <p role="status">{preview ? importSentence(preview) : !error && 'Reading…'}</p>
        {(scope || preview?.assumedScope || error?.includes('name no scope')) && (
          <div className="row">
            <span className="muted">Scope of rows that name none</span>
            <Select
              aria-label="Scope of rows that name none"
              value={scope ?? preview?.assumedScope ?? ''}
              options={[
                ...(error ? [{ value: '', label: 'Choose one' }] : []),
                ...SCOPES.map((value) => ({ value, label: value })),
              ]}
              onChange={(value) => setScope((value || null) as Scope | null)}
            />
          </div>
        )}
        {error && <Notice tone="danger">{error}</Notice>}
        <LabelWarnings warnings={preview?.warnings} />
        {preview && preview.rows.length > 0 && <RowTable rows={preview.rows} fileName={file.name} />}
      </div>
    </Dialog>
  );
}

export function ImportLabelsButton(target: ImportTarget): ReactElement {
  const [file, setFile] = useState<UploadedFile | null>(null);
  return (
    <>
      <FileButton
        icon={Upload}
        label="Import labels"
        accept=".jsonl,.csv,.tsv,.txt"
        onPick={([picked]) => attempt(async () => setFile(await uploadOf(picked)))}
      />
      {file && <ImportDialog file={file} {...target} onClose={() => setFile(null)} />}
    </>
  );
}
