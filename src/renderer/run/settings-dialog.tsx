import { RotateCcw, SearchX } from 'lucide-react';
import { type ReactElement, useId, useState } from 'react';
import { settingsOf } from '../../core/registry/scenarios';
import type { Setting, SettingOrigin } from '../../core/session/settings';
import { Button, IconButton } from '../components/button';
import { Dialog } from '../components/dialog';
import { EmptyState } from '../components/empty-state';
import { SearchInput } from '../components/fields';
import { Badge, Notice } from '../components/notice';
import { showRefusal, useRefusals } from '../components/refused-fields';
import { matchesWords } from '../components/search';
import { ConfigButtons } from '../content/config-buttons';
import { scenarioUi } from '../registry/scenario-uis';
import { SettingControl } from '../settings/setting-control';
import { choosePreset, resetSetting, useDraft } from '../stores/draft';
import { isOccupied, isUnderWay, useRun } from '../stores/run';

const ORIGINS: Record<SettingOrigin, string> = {
  paper: 'From the paper',
  'released-build': 'From the Unity build',
  outrider: 'Our choice',
  'plug-in': 'From the plug-in',
};

function SettingRow({ settingKey, setting }: { settingKey: string; setting: Setting }): ReactElement {
  const id = useId();
  const isChanged = useDraft((state) => settingKey in state.overrides);
  const disabled = useRun(isUnderWay) && !setting.live;
  return (
    <li className="setting" data-key={settingKey} data-changed={isChanged}>
      <div>
        <div className="row">
          <label htmlFor={id} className="row">
            <strong>{setting.label}</strong> <code className="muted">{settingKey}</code>
          </label>
          {setting.live && <Badge tone="good">Live</Badge>}
        </div>
        <p className="muted">{setting.help}</p>
      </div>
      <span className="setting-origin muted">{ORIGINS[setting.origin]}</span>
      <SettingControl id={id} settingKey={settingKey} disabled={disabled} />
      {isChanged && (
        <IconButton
          icon={RotateCcw}
          label={`Reset ${settingKey}`}
          disabled={disabled}
          onClick={() => resetSetting(settingKey)}
        />
      )}
    </li>
  );
}

/** Every setting of a scenario. A change applies at once. */
export function SettingsDialog({ scenario, onClose }: { scenario: string; onClose(): void }): ReactElement {
  const { plan, overrides, warnings, problem } = useDraft();
  const isLocked = useRun(isUnderWay);
  const canLoad = !useRun(isOccupied);
  const [search, setSearch] = useState('');
  const [fileError, setFileError] = useState<string | null>(null);
  // A search must not hide an invalid field, which would lose its text.
  const [refusedKeys, setRefusedKeys] = useState<unknown[]>([]);
  const { groupTitles } = scenarioUi(scenario);
  const groups = Object.entries(settingsOf(plan))
    .map(([group, settings]) => {
      const title = groupTitles[group] ?? group;
      const rows = Object.entries(settings)
        .map(([name, setting]) => ({ settingKey: `${group}.${name}`, setting }))
        .filter(
          ({ settingKey, setting }) =>
            refusedKeys.includes(settingKey) ||
            matchesWords(search, [title, settingKey, setting.label, setting.help, ORIGINS[setting.origin]]),
        );
      return { title, rows };
    })
    .filter(({ rows }) => rows.length > 0);

  function changeSearch(text: string): void {
    setRefusedKeys(
      useRefusals.getState().refusals.map(({ input }) => input.closest<HTMLElement>('.setting')?.dataset.key),
    );
    setSearch(text);
  }

  const footer = (
    <>
      <div className="stack grow">
        {fileError && <Notice tone="danger">{fileError}</Notice>}
        {problem && <Notice tone="danger">{problem}</Notice>}
        {warnings.map((warning) => (
          <Notice key={warning} tone="warning">
            {warning}
          </Notice>
        ))}
        <span className="muted">
          {isLocked
            ? 'While a session runs, only live settings can change.'
            : `${Object.keys(overrides).length} changed from preset ${plan.preset}.`}
        </span>
      </div>
      <ConfigButtons canLoad={canLoad} onOutcome={setFileError} />
      <Button disabled={isLocked || Object.keys(overrides).length === 0} onClick={() => choosePreset(plan.preset)}>
        Reset all
      </Button>
      <Button variant="primary" onClick={() => showRefusal('dialog[open]') || onClose()}>
        Done
      </Button>
    </>
  );

  return (
    <Dialog
      title="All settings"
      size="large"
      onClose={onClose}
      tools={<SearchInput data-autofocus label="Search settings" value={search} onChange={changeSearch} />}
      footer={footer}
    >
      {groups.map(({ title, rows }) => (
        <div key={title} className="setting-group">
          <h3 className="eyebrow">{title}</h3>
          <ul>
            {rows.map((row) => (
              <SettingRow key={row.settingKey} {...row} />
            ))}
          </ul>
        </div>
      ))}
      {groups.length === 0 && (
        <EmptyState icon={SearchX} title="No setting matches">
          Try fewer words, or part of a key such as “scanner”.
        </EmptyState>
      )}
    </Dialog>
  );
}
