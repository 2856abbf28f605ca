// The Agreement mode: the figures from a session's or label set's labels, and importing a colleague's labels.
import { Download, Gavel, Tags } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { SourceKey } from '../../../bridge/calls/labels';
import type { SessionKey } from '../../../bridge/calls/library';
import type { ScopeFindings } from '../../../core/runner/evaluation/labels/findings';
import type { QueueKind } from '../../../core/runner/evaluation/labels/queue';
import type { Scope } from '../../../core/runner/oracle/verdict';
import {
  adjudicationSentence,
  agreementTables,
  labelFigures,
  labelledScopes,
  type TitledTable,
} from '../../../core/runner/report/pdf/label-sections';
import { Awaiting, useAnswer } from '../../components/answer';
import { Button } from '../../components/button';
import { Definition } from '../../components/definition';
import { EmptyState } from '../../components/empty-state';
import { Group } from '../../components/facts';
import { saveFile } from '../../stores/library';
import { showReviewMode } from '../../stores/navigation';
import { ScopeSwitch } from '../../truth/scope-switch';
import { LabelScores } from '../../truth/score-table';
import { HistoryButton, LabelWarnings } from './history-dialog';
import { ImportLabelsButton } from './import-dialog';
import { setQueueForm, useLabelTask } from './label-task';
import { NoSource } from './source-chooser';
import { saveLabels, useFixedScope, useLabelSets, useSource } from './sources';
import './agreement.css';

function goToQueue(scope: Scope, queue: QueueKind): void {
  setQueueForm({ scope, queue });
  showReviewMode('label');
}

function CountTable({ title, columns, rows }: TitledTable): ReactElement {
  return (
    <Group title={title}>
      <table className="count-table" aria-label={title}>
        <thead className="muted">
          <tr>
            {columns.map(({ label, numeric }) => (
              <th key={label} data-numeric={numeric}>
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...cells]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {cells.map((cell, i) => (
                <td key={columns[i + 1].label} data-numeric>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Group>
  );
}

function Findings({ findings }: { findings: ScopeFindings }): ReactElement {
  const [annotators, ...confusions] = agreementTables(findings);
  const { waiting } = findings.adjudication;
  return (
    <div className="agreement-page stack">
      <ul className="label-figures" aria-label="Figures">
        {labelFigures(findings).map(({ key, label, definition, text, interval, basis }) => (
          <li key={key}>
            <Definition text={definition}>{label}</Definition>
            <strong className="numeric">{text}</strong>
            <span className="muted">{basis}</span>
            <span className="muted">{interval && `95%: ${interval}`}</span>
          </li>
        ))}
      </ul>
      <CountTable {...annotators} />
      <div className="confusions">
        {confusions.map((table) => (
          <CountTable key={table.title} {...table} />
        ))}
        <Group title="Adjudication">
          <p>{adjudicationSentence(findings)}</p>
          <Button
            icon={Gavel}
            variant={waiting > 0 ? 'primary' : 'plain'}
            onClick={() => goToQueue(findings.scope, 'adjudication')}
          >
            Open the adjudication queue
          </Button>
        </Group>
      </div>
      <LabelScores findings={findings} />
    </div>
  );
}

function Agreement({ source }: { source: SourceKey }): ReactElement {
  const revision = useLabelSets((state) => state.revision);
  const answer = useAnswer('labelFindings', { source }, revision);
  const history = useAnswer('labelHistory', { source }, revision);
  const [picked, setPicked] = useState<Scope>();
  const form = useLabelTask((state) => state.form.scope);
  const usual = useFixedScope(source) ?? form;
  if (!answer.value) return <Awaiting answer={answer} failure="The labels cannot be read" />;
  const labelled = labelledScopes(answer.value);
  const scope = picked ?? (answer.value[usual] ? usual : (labelled.at(0)?.scope ?? usual));
  const findings = answer.value[scope];
  return (
    <div className="agreement">
      <div className="agreement-tools row">
        <ScopeSwitch value={scope} onChange={setPicked} />
        <span className="grow" />
        <ImportLabelsButton source={source} shownScope={scope} />
        <HistoryButton source={source} />
        {(['jsonl', 'csv'] as const).map((format) => (
          <Button
            key={format}
            icon={Download}
            disabled={labelled.length === 0}
            onClick={() => saveLabels(source, format)}
          >
            {`Save labels.${format}`}
          </Button>
        ))}
        <Button icon={Download} onClick={() => saveFile(source.kind === 'set' ? 'saveSetPdf' : 'savePdf', source.key)}>
          {`Save the ${source.kind}’s PDF`}
        </Button>
      </div>
      <LabelWarnings warnings={history.value?.warnings} />
      {findings ? (
        <Findings findings={findings} />
      ) : (
        <EmptyState
          icon={Tags}
          title={`No labels for the ${scope} yet`}
          action={<Button onClick={() => goToQueue(scope, 'blind')}>Start labelling</Button>}
        >
          Label the queue yourself, or import a colleague’s labels as JSON Lines or CSV.
        </EmptyState>
      )}
    </div>
  );
}

export function AgreementView({ sessionKey }: { sessionKey: SessionKey | null }): ReactElement {
  const source = useSource(sessionKey);
  return source ? <Agreement key={source.key} source={source} /> : <NoSource />;
}
