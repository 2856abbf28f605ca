import { type ReactElement, useEffect, useState } from 'react';
import { formatCount } from '../../../core/analysis/format';
import { parseNumber } from '../../../core/parse-number';
import { DEFAULT_DRAW, drawRequestSchema } from '../../../core/runner/evaluation/labels/label-set';
import { countStretches } from '../../../core/runner/report/pdf/oracle-sections';
import { Dialog, SubmitOrCancel } from '../../components/dialog';
import { TextField } from '../../components/fields';
import { bridge } from '../../host';
import { titleOf } from '../../sessions/entry';
import { useLibrary } from '../../stores/library';
import { attempt, attemptTask, showToast } from '../../stores/toasts';
import { ScopeSwitch } from '../../truth/scope-switch';
import { refreshSets } from './sources';

const NUMBERS = [
  ['flagged', 'Flagged stretches', 'The most to draw from those that any detector flagged.'],
  ['unflagged', 'Unflagged stretches', 'The most to draw from the rest. Without them, misses cannot be estimated.'],
  ['seed', 'Seed of the draw', 'The same sessions, sizes and seed give the same set.'],
] as const;

interface Origin {
  kind: 'sessions' | 'sweeps';
  key: string;
  title: string;
}

function useOrigins(): Origin[] {
  const entries = useLibrary((state) => state.entries) ?? [];
  const [sweeps, setSweeps] = useState<Origin[]>([]);
  useEffect(() => {
    void attempt(async () => {
      const listed = (await bridge().call('listSweeps', null)).filter((sweep) => sweep.plan && sweep.finished > 0);
      setSweeps(
        listed.map(({ key, title }) => ({
          kind: 'sweeps',
          key,
          title: /^sweep\b/i.test(title) ? title : `Sweep: ${title}`,
        })),
      );
    });
  }, []);
  const sessions = entries.filter(({ overview }) => overview?.scenario === 'runner');
  return [...sweeps, ...sessions.map((entry): Origin => ({ kind: 'sessions', key: entry.key, title: titleOf(entry) }))];
}

export function DrawDialog({ onClose }: { onClose(): void }): ReactElement {
  const origins = useOrigins();
  const [name, setName] = useState('label-set');
  const [scope, setScope] = useState(DEFAULT_DRAW.scope);
  const [typed, setTyped] = useState(Object.fromEntries(NUMBERS.map(([key]) => [key, String(DEFAULT_DRAW[key])])));
  const [ticked, setTicked] = useState<string[]>([]);
  const numbers = Object.fromEntries(NUMBERS.map(([key]) => [key, parseNumber(typed[key])]));
  const request = drawRequestSchema.safeParse({ ...numbers, scope });
  const faulty = request.error?.issues.map(({ path }) => path[0]) ?? [];
  const keysOf = (kind: Origin['kind']): string[] =>
    origins.filter((origin) => origin.kind === kind && ticked.includes(origin.key)).map(({ key }) => key);

  function draw(): void {
    if (!request.success || ticked.length === 0) return;
    onClose();
    void attemptTask('Drawing the label set', async (options) => {
      const input = { name, sessions: keysOf('sessions'), sweeps: keysOf('sweeps'), request: request.data };
      const { key, items, duplicates } = await bridge().call('drawLabelSet', input, options);
      await refreshSets();
      showToast(
        'good',
        `Drew ${countStretches(items)} into ${key}${duplicates > 0 ? `, skipping ${formatCount(duplicates, 'duplicate')}` : ''}.`,
      );
    });
  }

  const footer = (
    <>
      <span className="grow muted">
        {faulty.length > 0 ? 'Give whole numbers, from 0.' : ticked.length === 0 && 'Tick what to draw from.'}
      </span>
      <SubmitOrCancel label="Draw" disabled={!request.success || ticked.length === 0} onCancel={onClose} />
    </>
  );
  const isAll = origins.length > 0 && ticked.length === origins.length;
  return (
    <Dialog title="Draw a label set" onClose={onClose} onSubmit={draw} footer={footer}>
      <div className="draw-form stack">
        <TextField label="Name" data-autofocus value={name} onChange={setName} />
        <div className="row">
          {NUMBERS.map(([key, label, help]) => (
            <TextField
              key={key}
              label={label}
              help={help}
              inputMode="numeric"
              aria-invalid={faulty.includes(key)}
              value={typed[key]}
              onChange={(text) => setTyped({ ...typed, [key]: text })}
            />
          ))}
        </div>
        <ScopeSwitch value={scope} onChange={setScope} />
        <fieldset aria-label="Draw from">
          <label className="row">
            <input
              type="checkbox"
              checked={isAll}
              onChange={() => setTicked(isAll ? [] : origins.map(({ key }) => key))}
            />
            <strong>
              {origins.length > 0 ? 'Everything in the library' : 'The library has no runner session yet'}
            </strong>
          </label>
          {origins.map(({ key, title }) => (
            <label key={key} className="row">
              <input
                type="checkbox"
                checked={ticked.includes(key)}
                onChange={({ target }) =>
                  setTicked(target.checked ? [...ticked, key] : ticked.filter((other) => other !== key))
                }
              />
              <span className="truncate">{title}</span>
            </label>
          ))}
        </fieldset>
      </div>
    </Dialog>
  );
}
