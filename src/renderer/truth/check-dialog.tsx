import { FolderOpen, ListChecks } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import { formatNumber, formatSpan } from '../../core/analysis/format';
import { type StretchFinding, verdictOf } from '../../core/runner/evaluation/truth/finding';
import { flaggerNames } from '../../core/runner/evaluation/truth/flags';
import type { RunnerContent } from '../../core/runner/model/content';
import { PAPER_DETECTORS } from '../../core/runner/model/events';
import type { RunnerConfig } from '../../core/runner/model/settings';
import { buildShapeLibrary } from '../../core/runner/model/shapes';
import { SCOPES, type Scope } from '../../core/runner/oracle/verdict';
import { SCOPE_LABELS, TRUTH_DEFINITIONS } from '../../core/runner/report/oracle-definitions';
import { viewOf } from '../../core/runner/report/oracle-views';
import { RUNNER_DEFINITIONS } from '../../core/runner/report/runner-definitions';
import { COURSE_ACCEPT } from '../../formats/course-file';
import { Button } from '../components/button';
import { Dialog } from '../components/dialog';
import { EmptyState } from '../components/empty-state';
import { FileButton } from '../components/file-button';
import { Notice } from '../components/notice';
import { type Column, PAGE_SIZE, Pager, Table } from '../components/table';
import { EXAMPLES } from '../content/example-courses';
import { useDraft } from '../stores/draft';
import { type CheckEntry, type CourseSource, exampleSource, fileSource, useCourseChecks } from './course-checks';
import { ScopeSwitch } from './scope-switch';
import { StretchDetails } from './stretch-details';
import { VERDICT_HELP, VerdictBadge } from './verdict';

/** A course has a row for each stretch, or one row if it has none to show. */
interface Row {
  key: string;
  entry: CheckEntry;
  finding?: StretchFinding;
}

function rowsOf(entry: CheckEntry, index: number): Row[] {
  const rows = (entry.check?.stretches ?? []).map((finding) => ({
    key: `${index} ${finding.stretch.id}`,
    entry,
    finding,
  }));
  return rows.length > 0 ? rows : [{ key: String(index), entry }];
}

function spanText({ entry, finding }: Row): string {
  if (finding) return formatSpan([finding.stretch.zStart, finding.stretch.zEnd], 'm', 1);
  return entry.check ? 'no obstacle or gap' : entry.error ? 'not checked' : 'waiting…';
}

const COLUMNS: Column<Row>[] = [
  { title: 'Course', definition: 'The file or the example.', width: 140, cell: ({ entry }) => entry.name },
  { title: 'Stretch', definition: TRUTH_DEFINITIONS.stretches.text, width: 130, cell: spanText },
  ...SCOPES.map(
    (scope): Column<Row> => ({
      title: SCOPE_LABELS[scope],
      definition: VERDICT_HELP,
      width: 88,
      cell: ({ entry, finding }) => (
        <VerdictBadge verdict={finding ? verdictOf(finding, scope) : entry.check?.[scope]} />
      ),
    }),
  ),
  {
    title: 'Flagged by',
    definition: RUNNER_DEFINITIONS.detectors.text,
    cell: ({ entry, finding }) => {
      const names = finding ? flaggerNames(finding) : entry.check?.flaggedBy;
      return names && (names.join(', ').replace(PAPER_DETECTORS.join(', '), 'all five detectors') || 'none');
    },
  },
];

function progressText(entries: readonly CheckEntry[]): string {
  const done = entries.filter(({ check, error }) => check || error).length;
  if (done < entries.length) return `Checking ${entries[done].name} (${done + 1} of ${entries.length})…`;
  const checked = entries.filter(({ check }) => check);
  const blocked = checked.filter(({ check }) => check?.track === 'impassable').length;
  return `${formatNumber(checked.length)} checked, ${formatNumber(blocked)} impassable across the whole track.`;
}

function CheckDialog({ onClose }: { onClose(): void }): ReactElement {
  const { config, content, preset } = useDraft((state) => state.plan);
  const { catalogue } = content as RunnerContent;
  const [entries, start] = useCourseChecks({ config: config as RunnerConfig, catalogue });
  const [scope, setScope] = useState<Scope>('track');
  const [offset, setOffset] = useState(0);
  const [chosenKey, setChosenKey] = useState<string>();
  const shapes = useMemo(() => buildShapeLibrary(catalogue), [catalogue]);
  const rows = useMemo(() => entries.flatMap(rowsOf), [entries]);
  const selected = rows.find(({ key }) => key === chosenKey) ?? rows.find(({ finding }) => finding);
  const view = useMemo(() => selected?.finding && viewOf(selected.finding, shapes), [selected?.finding, shapes]);

  function check(sources: CourseSource[]): void {
    setOffset(0);
    setChosenKey(undefined);
    void start(sources);
  }

  const footer = (
    <>
      <span className="grow muted" role="status">
        {entries.length > 0 && progressText(entries)}
      </span>
      {rows.length > PAGE_SIZE && <Pager offset={offset} pageSize={PAGE_SIZE} total={rows.length} onMove={setOffset} />}
      <Button onClick={() => check([...EXAMPLES].map(([name, json]) => exampleSource(name, json)))}>
        Check the examples
      </Button>
      <FileButton
        icon={FolderOpen}
        label="Check files…"
        accept={COURSE_ACCEPT}
        multiple
        onPick={(files) => check(files.map(fileSource))}
      />
    </>
  );
  return (
    <Dialog
      title="Check courses"
      size="large"
      onClose={onClose}
      footer={footer}
      tools={view && <ScopeSwitch value={scope} onChange={setScope} />}
    >
      <div className="course-checks stack">
        {entries.length === 0 ? (
          <EmptyState icon={ListChecks} title="Can these levels be played?">
            Choose course files, or try the examples. Every detector and the oracle go over each whole course, with the
            Run view’s settings (preset {preset}) and no removal.
          </EmptyState>
        ) : (
          <Table
            label="Stretches"
            columns={COLUMNS}
            rows={rows.slice(offset, offset + PAGE_SIZE)}
            keyOf={({ key }) => key}
            selectedKey={selected?.key}
            onOpen={({ key }) => setChosenKey(key)}
          />
        )}
        {rows.map(
          ({ key, entry }) =>
            entry.error && (
              <Notice key={key} tone="danger">
                {entry.error}
              </Notice>
            ),
        )}
        {view && <StretchDetails view={view} scope={scope} />}
      </div>
    </Dialog>
  );
}

export function CheckButton(): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const hasProblem = useDraft((state) => state.problem !== null);
  return (
    <>
      <Button icon={ListChecks} disabled={hasProblem} onClick={() => setOpen(true)}>
        Check courses…
      </Button>
      {isOpen && <CheckDialog onClose={() => setOpen(false)} />}
    </>
  );
}
