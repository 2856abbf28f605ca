import { type ReactElement, useRef } from 'react';
import { BUILT_IN, builtInTables, parseTables } from '../../core/scenery/read-tables';
import type { BuiltInName, SceneryTables } from '../../core/scenery/scenery-tables';
import { parseUserJson } from '../../formats/user-file';
import { Field } from '../components/fields';
import { FilePicker } from '../components/file-button';
import { changePlan, useDraft } from '../stores/draft';
import { attempt } from '../stores/toasts';
import { bytesOf } from './picked-files';

const HELP = 'The tables of lanes, items, materials and areas: the built-in ones, or a file of your own.';

function setScenery(scenery: SceneryTables): void {
  changePlan({ content: { ...(useDraft.getState().plan.content as object), scenery } });
}

async function open(file: File): Promise<void> {
  setScenery(parseTables(parseUserJson(await bytesOf(file), file.name), file.name));
}

/** Chooses the scenery's tables, for either scenario. */
export function SceneryField(): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  const scenario = useDraft((state) => state.plan.config.scenario as BuiltInName);
  const { name } = useDraft((state) => (state.plan.content as { scenery: SceneryTables }).scenery);

  function choose(choice: string): void {
    if (choice === 'open') picker.current?.click();
    else if (choice === 'built-in') setScenery(builtInTables(scenario));
  }

  return (
    <Field label="Scenery" help={HELP}>
      {(id) => (
        <>
          <select
            id={id}
            className="input"
            value={name === BUILT_IN ? 'built-in' : 'own'}
            onChange={(event) => choose(event.target.value)}
          >
            <option value="built-in">Built-in</option>
            {name !== BUILT_IN && <option value="own">{name}</option>}
            <option value="open">Open a scenery file…</option>
          </select>
          <FilePicker ref={picker} label="Tables file" accept=".json" onPick={([file]) => attempt(() => open(file))} />
        </>
      )}
    </Field>
  );
}
