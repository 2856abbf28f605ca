import type { ReactElement } from 'react';
import type { Coverage } from '../../../bridge/calls/studies';
import { formatCount, formatNumber } from '../../../core/analysis/format';
import { axesOf, cellsOf, describeValues } from '../../../core/sweep/grid';
import type { SweepPlan } from '../../../core/sweep/plan';
import { type Option, Select } from '../../components/fields';
import { titleOf } from '../../sessions/entry';
import { useLibrary } from '../../stores/library';
import { chooseSubjects, useExperiments } from '../store';
import './studies.css';

export function cellOptions(plan: SweepPlan): Option<string>[] {
  const keys = axesOf(plan).map(({ key }) => key);
  const ends = keys.map((key) => key.slice(key.lastIndexOf('.') + 1));
  // A closed list has room only for the keys' last words, which must still tell them apart.
  const names = new Set(ends).size === ends.length ? ends : keys;
  return cellsOf(plan).map(({ number, values }) => ({
    value: String(number),
    label: describeValues(Object.fromEntries(keys.map((key, i) => [names[i], values[key]]))) || 'Its only cell',
  }));
}

/** Chooses a session, or a sweep and then one of its cells. */
export function SubjectPicker({ slot, label }: { slot: 'a' | 'b' | 'range'; label: string }): ReactElement {
  const subject = useExperiments((state) => state.subjects[slot]);
  const sweeps = useExperiments((state) => state.sweeps)?.filter((entry) => entry.plan && entry.finished > 0);
  const sessions = useLibrary((state) => state.entries)?.filter((entry) => entry.overview);
  const cell = subject && 'sweep' in subject ? subject : null;
  const plan = sweeps?.find((entry) => entry.key === cell?.sweep)?.plan;
  const chosen = subject && ('session' in subject ? subject.session : subject.sweep);

  function choose(key: string): void {
    chooseSubjects({ [slot]: sweeps?.some((entry) => entry.key === key) ? { sweep: key, cell: 1 } : { session: key } });
  }

  return (
    <span className="subject-picker row">
      <select className="input" aria-label={label} value={chosen ?? ''} onChange={({ target }) => choose(target.value)}>
        <option value="" hidden>
          Choose a session or a sweep
        </option>
        <optgroup label="Sweeps">
          {sweeps?.map(({ key, title }) => (
            <option key={key} value={key}>
              {title}
            </option>
          ))}
        </optgroup>
        <optgroup label="Sessions">
          {sessions?.map((entry) => (
            <option key={entry.key} value={entry.key}>
              {[titleOf(entry), entry.overview?.participant?.code].filter(Boolean).join(' · ')}
            </option>
          ))}
        </optgroup>
      </select>
      {cell && plan && (
        <Select
          aria-label={`${label}, cell`}
          value={String(cell.cell)}
          options={cellOptions(plan)}
          onChange={(number) => chooseSubjects({ [slot]: { ...cell, cell: Number(number) } })}
        />
      )}
    </span>
  );
}

export function describeCoverage({ runs, sampled, isRepeated }: Coverage): string {
  if (isRepeated) return `one of ${formatNumber(sampled)} identical runs`;
  return `${sampled < runs ? `the first ${formatNumber(sampled)} of ` : ''}${formatCount(runs, 'run')}`;
}
