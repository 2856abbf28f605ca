import type { ReactElement } from 'react';
import { Dialog } from '../components/dialog';
import { Group } from '../components/facts';
import type { KeyGroup, KeyRow } from '../keyboard/shortcuts';
import { LEVEL_KEYS } from '../levels/level-pictures';
import { scenarioUi } from '../registry/scenario-uis';
import { REVIEW_MODES } from '../review/modes';
import { runShortcuts } from '../run/actions';
import { useDraft } from '../stores/draft';
import { showKeys, useNavigation } from '../stores/navigation';

const EVERYWHERE: KeyRow[] = [
  [['Tab'], 'Move among controls, and show definitions'],
  [['↑', '↓', 'Enter'], 'Choose a row of a table, and open it'],
  [['Esc'], 'Close a dialog or a record'],
  [['?'], 'List these keys'],
];

function KeyList({ title, rows }: KeyGroup): ReactElement {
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

function runKeyGroups(): KeyGroup[] {
  return [
    { title: 'Playing', rows: scenarioUi(useDraft.getState().plan.config.scenario).playKeys },
    { title: 'Run view', rows: runShortcuts().map(({ key, action }) => [[key], action]) },
  ];
}

export function KeysDialog(): ReactElement {
  const { view, review } = useNavigation();
  const groups: KeyGroup[] =
    view === 'review' ? REVIEW_MODES[review.mode].keyGroups() : view === 'levels' ? LEVEL_KEYS : runKeyGroups();
  return (
    <Dialog title="Keys" onClose={() => showKeys(false)}>
      <div className="key-groups">
        {groups.map((group) => group.rows.length > 0 && <KeyList key={group.title} {...group} />)}
        <KeyList title="Everywhere" rows={EVERYWHERE} />
      </div>
    </Dialog>
  );
}
