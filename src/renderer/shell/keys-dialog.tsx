import type { ReactElement } from 'react';
import { Dialog } from '../components/dialog';
import { Group } from '../components/facts';
import { runShortcuts } from '../run/shortcuts';
import { scenarioUi } from '../scenario-ui';
import { useDraft } from '../stores/draft';
import { showKeys } from '../stores/navigation';

type KeyRow = [keys: string[], action: string];

const EVERYWHERE: KeyRow[] = [
  [['Tab'], 'Move among controls, and show definitions'],
  [['↑', '↓', 'Enter'], 'Choose a row of a table, and open it'],
  [['Esc'], 'Close a dialog or a record'],
  [['?'], 'List these keys'],
];

function KeyGroup({ title, rows }: { title: string; rows: KeyRow[] }): ReactElement {
  return (
    <Group title={title}>
      <dl className="key-list">
        {rows.map(([keys, action]) => (
          <div key={action} className="row">
            <dt className="grow">{action}</dt>
            {keys.map((key) => (
              <dd key={key}>
                <kbd>{key}</kbd>
              </dd>
            ))}
          </div>
        ))}
      </dl>
    </Group>
  );
}

export function KeysDialog(): ReactElement {
  const { playKeys } = scenarioUi(useDraft((state) => state.plan.config.scenario));
  return (
    <Dialog title="Keys" onClose={() => showKeys(false)}>
      <div className="key-groups stack">
        <KeyGroup title="Playing" rows={playKeys} />
        <KeyGroup title="Run view" rows={runShortcuts().map(({ key, action }) => [[key], action])} />
        <KeyGroup title="Everywhere" rows={EVERYWHERE} />
      </div>
    </Dialog>
  );
}
