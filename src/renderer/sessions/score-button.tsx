// Adds detectors, metrics or a CSV file of flags to a stored session or sweep, as `outrider score` does.
import { FileUp, ScanSearch, X } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import type { ScoreResult } from '../../bridge/calls/scoring';
import { toBase64 } from '../../bridge/client/base64';
import type { CallInput } from '../../bridge/contract';
import { isCancellation, type Progress } from '../../bridge/wire';
import { messageOf } from '../../core/input-error';
import { type RunnerContent, scorersIn } from '../../core/runner/model/content';
import { paramSettings } from '../../core/runner/model/plug-in-info';
import { generatorTimeout } from '../../core/runner/model/settings/generator';
import { readSetting } from '../../core/session/config';
import { Button, IconButton } from '../components/button';
import { Definition } from '../components/definition';
import { Dialog } from '../components/dialog';
import { FileButton } from '../components/file-button';
import { Notice } from '../components/notice';
import { showRefusal } from '../components/refused-fields';
import { bytesOf } from '../content/picked-files';
import { ScorerFields } from '../content/scorer-fields';
import { bridge } from '../host';
import { choosePreset, useDraft } from '../stores/draft';
import { isOccupied, useRun } from '../stores/run';
import { attempt, showToast } from '../stores/toasts';
import './sessions.css';

type Request = CallInput<'score'>;

const FLAGS_HELP =
  'Flags or scores worked out elsewhere. Add a column named flag to the stretches.csv of “Export CSV”, with true, false or a score from 0 to 1. The detector is named after the file.';

interface ScoreProps {
  target: Request['target'];
  /** Whether each of a sweep's cells keeps its own value of this parameter. */
  isVaried?(key: string): boolean;
  /** Also called after a failure or a stop, which keep the answers before them. */
  onScored(): void;
}

function ScoreDialog({ target, isVaried, onScored, onClose }: ScoreProps & { onClose(): void }): ReactElement {
  const content = useDraft((state) => state.plan.content);
  const [flags, setFlags] = useState<Request['flags']>(null);
  const [progress, setProgress] = useState<Progress | null>(null);
  const [result, setResult] = useState<ScoreResult | null>(null);
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);
  const keys = scorersIn(content).flatMap(({ kind, info }) => paramSettings(kind, info).map(([key]) => key));
  const varied = keys.filter((key) => isVaried?.(key));
  const hasChoice = flags !== null || scorersIn(content).length > 0;

  async function score(): Promise<void> {
    if (running.current || !hasChoice) return;
    running.current = new AbortController();
    setResult(null);
    setProgress({ label: 'Starting', fraction: null });
    const { config } = useDraft.getState().plan;
    const { detectors, metrics } = content as RunnerContent;
    const overrides = keys.filter((key) => !varied.includes(key)).map((key) => [key, readSetting(config, key)]);
    const request = { target, scorers: { detectors, metrics }, overrides: Object.fromEntries(overrides), flags };
    const options = { signal: running.current.signal, onProgress: setProgress };
    const outcome = await bridge()
      .call('score', { ...request, timeoutSeconds: generatorTimeout(config) }, options)
      .catch((error) =>
        isCancellation(error)
          ? { errors: [], notes: ['Stopped. The answers so far are stored, and scoring again asks only for the rest.'] }
          : { errors: [messageOf(error)], notes: [] },
      );
    const isStored = outcome.errors.length === 0 && !options.signal.aborted;
    running.current = null;
    setProgress(null);
    setResult(outcome);
    onScored();
    if (isStored) showToast('good', `The answers are stored with the ${target.kind}.`);
    if (isStored && outcome.notes.length === 0) onClose();
  }

  const pickFlags = ([file]: File[]): Promise<void> =>
    attempt(async () => setFlags({ name: file.name, base64: toBase64(await bytesOf(file)) }));

  const footer = progress ? (
    <>
      <progress className="grow" aria-label={progress.label} value={progress.fraction ?? undefined} />
      <Button onClick={() => running.current?.abort()}>Stop</Button>
    </>
  ) : (
    <>
      <Button onClick={onClose}>{result ? 'Done' : 'Cancel'}</Button>
      <Button variant="primary" disabled={!hasChoice} onClick={() => showRefusal('dialog[open]') || score()}>
        Score
      </Button>
    </>
  );
  return (
    <Dialog title={`Score this ${target.kind}`} onClose={onClose} footer={footer}>
      <fieldset className="stack score-choices" disabled={progress !== null}>
        <p className="muted">
          {`The answers are stored with the ${target.kind}, which is not run again. Run uses the same plug-ins.`}
        </p>
        <ScorerFields />
        {varied.length > 0 && <Notice>{`Each cell keeps its own value of ${varied.join(' and ')}.`}</Notice>}
        <div className="row">
          <span className="grow truncate">
            <Definition text={FLAGS_HELP}>
              {flags ? `Flags from ${flags.name}` : 'Flags worked out elsewhere'}
            </Definition>
          </span>
          {flags && <IconButton icon={X} label="Remove the flags" onClick={() => setFlags(null)} />}
          <FileButton icon={FileUp} label="Open a CSV file" accept=".csv,.tsv,.txt" onPick={pickFlags} />
        </div>
        {progress && <Notice>{`${progress.label}…`}</Notice>}
        {result && result.errors.length > 0 && <Notice tone="danger">{result.errors.join('\n')}</Notice>}
        {result && result.notes.length > 0 && <Notice tone="warning">{result.notes.join('\n')}</Notice>}
      </fieldset>
    </Dialog>
  );
}

export function ScoreButton({ disabled, ...props }: ScoreProps & { disabled?: boolean }): ReactElement {
  const isLocked = useRun(isOccupied);
  const [isOpen, setOpen] = useState(false);

  function open(): void {
    if (useDraft.getState().plan.config.scenario !== 'runner') choosePreset('default');
    setOpen(true);
  }

  return (
    <>
      <Button icon={ScanSearch} disabled={disabled || isLocked} onClick={open}>
        Score…
      </Button>
      {isOpen && <ScoreDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
