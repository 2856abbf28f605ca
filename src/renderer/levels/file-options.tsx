// The choices that `--forward` and `--legend` make on the command line.
import { FileCog } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { FileOptions } from '../../bridge/calls/levels';
import { messageOf } from '../../core/input-error';
import { FORWARD_AXES } from '../../formats/courses/course-format';
import { readLegend } from '../../formats/courses/tile-legend';
import { decodeText } from '../../formats/user-file';
import { Button, IconButton } from '../components/button';
import { Dialog } from '../components/dialog';
import { SelectField } from '../components/fields';
import { FileButton } from '../components/file-button';
import { Notice } from '../components/notice';
import { bytesOf } from '../content/picked-files';
import { useFileOptions } from './settings';

const DIRECTIONS = [
  { value: 'auto' as const, label: 'Along the longer side' },
  ...FORWARD_AXES.map((axis) => ({ value: axis, label: axis.startsWith('-') ? axis.replace('-', '−') : `+${axis}` })),
];

async function legendOf(file: File): Promise<FileOptions['legend']> {
  const bytes = await bytesOf(file);
  // A bad legend is refused here, and not once for each level.
  readLegend(bytes, file.name);
  return { fileName: file.name, text: decodeText(bytes, file.name) };
}

function FileOptionsDialog({ onClose }: { onClose(): void }): ReactElement {
  const { forward, legend } = useFileOptions();
  const [error, setError] = useState<string>();

  function chooseLegend([file]: File[]): void {
    setError(undefined);
    legendOf(file).then(
      (read) => useFileOptions.setState({ legend: read }),
      (thrown) => setError(messageOf(thrown)),
    );
  }

  return (
    <Dialog title="File options" size="small" onClose={onClose} footer={<Button onClick={onClose}>Done</Button>}>
      <div className="stack">
        <p className="muted">Which way the player runs in a glTF level without start and goal nodes, in glTF’s axes.</p>
        <SelectField
          label="Forward"
          value={forward ?? 'auto'}
          options={DIRECTIONS}
          onChange={(axis) => useFileOptions.setState({ forward: axis === 'auto' ? undefined : axis })}
        />
        <p className="muted">The legend for tile text: {legend?.fileName ?? 'the built-in one, for Mario levels'}.</p>
        <div className="row">
          <FileButton label="Choose a legend…" accept=".json" onPick={chooseLegend} />
          {legend && (
            <Button onClick={() => useFileOptions.setState({ legend: undefined })}>Use the built-in one</Button>
          )}
        </div>
        {error && <Notice tone="danger">{error}</Notice>}
      </div>
    </Dialog>
  );
}

export function FileOptionsButton(): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconButton icon={FileCog} label="File options: direction and legend" onClick={() => setOpen(true)} />
      {isOpen && <FileOptionsDialog onClose={() => setOpen(false)} />}
    </>
  );
}
