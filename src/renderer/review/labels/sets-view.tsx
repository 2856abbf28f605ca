// The Label sets mode: samples from many sessions that go to colleagues as one file.
import { Dices, Download, FileDown, Tags } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import type { LabelSetEntry } from '../../../bridge/calls/labels';
import { formatNumber } from '../../../core/analysis/format';
import { Button, IconButton } from '../../components/button';
import { EmptyState } from '../../components/empty-state';
import { type Column, Table } from '../../components/table';
import { saveFile } from '../../stores/library';
import { showReviewMode } from '../../stores/navigation';
import { DrawDialog } from './draw-dialog';
import { ImportLabelsButton } from './import-dialog';
import { OpenSetButton } from './source-chooser';
import { chooseSet, refreshSets, saveSet, useLabelSets } from './sources';

function open({ key, overview }: LabelSetEntry, mode: 'label' | 'agreement'): void {
  if (!overview) return;
  chooseSet(key);
  showReviewMode(mode);
}

function SetActions({ set }: { set: LabelSetEntry }): ReactElement {
  return (
    <div className="row">
      <Button onClick={() => open(set, 'label')}>Label</Button>
      <Button onClick={() => open(set, 'agreement')}>Agreement</Button>
      <Button icon={Download} onClick={() => saveSet(set.key)}>
        Save for a colleague
      </Button>
      <IconButton icon={FileDown} label="Save PDF" onClick={() => saveFile('saveSetPdf', set.key)} />
    </div>
  );
}

const COLUMNS: Column<LabelSetEntry>[] = [
  {
    title: 'Name',
    definition: 'The name of its file in the library’s label-sets folder.',
    width: 240,
    cell: ({ key }) => key,
  },
  {
    title: 'Scope',
    definition: 'Whether annotators judge the corridor or the whole track.',
    width: 90,
    cell: ({ overview }) => overview?.scope,
  },
  {
    title: 'Stretches',
    definition: 'Everyone labels the same ones.',
    numeric: true,
    width: 90,
    cell: ({ overview }) => overview && formatNumber(overview.items),
  },
  {
    title: 'Sessions',
    definition: 'How many its stretches came from.',
    numeric: true,
    width: 90,
    cell: ({ overview }) => overview && formatNumber(overview.sessions),
  },
  {
    title: 'Labelled by',
    definition: 'Everyone whose labels are here.',
    cell: ({ overview, error }) =>
      error ?? (overview.annotators.join(', ') || <span className="muted">nobody yet</span>),
  },
  {
    title: 'Actions',
    definition: 'What can be done with it.',
    width: 376,
    cell: (set) => set.overview && <SetActions set={set} />,
  },
];

export function SetsView(): ReactElement {
  const sets = useLabelSets((state) => state.sets);
  const [isDrawing, setDrawing] = useState(false);

  useEffect(() => void refreshSets(), []);

  return (
    <div className="agreement">
      <div className="agreement-tools row">
        <Button variant="primary" icon={Dices} onClick={() => setDrawing(true)}>
          Draw a label set
        </Button>
        <OpenSetButton />
        <ImportLabelsButton source={null} shownScope={null} />
      </div>
      {sets?.length === 0 && (
        <EmptyState icon={Tags} title="No label sets yet">
          A label set is a sample of stretches from many sessions, in one file. Draw one and send it to a colleague, who
          opens it here, labels it and sends the labels back.
        </EmptyState>
      )}
      {sets && sets.length > 0 && (
        <Table
          label="Label sets"
          columns={COLUMNS}
          rows={sets}
          keyOf={({ key }) => key}
          onOpen={(set) => open(set, 'label')}
        />
      )}
      {isDrawing && <DrawDialog onClose={() => setDrawing(false)} />}
    </div>
  );
}
