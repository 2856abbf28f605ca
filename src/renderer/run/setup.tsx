import { Dices, SlidersHorizontal } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { formatCount } from '../../core/analysis/format';
import { InputError, quote } from '../../core/input-error';
import { PRESETS } from '../../core/registry/presets';
import { parseValue } from '../../core/session/config';
import { type Limits, limitsSchema, MAX_SEED, seedSchema } from '../../core/session/header';
import { Button, IconButton } from '../components/button';
import { Group } from '../components/facts';
import { CheckedInput, Field, SelectField } from '../components/fields';
import { Badge, Notice } from '../components/notice';
import { scenarioUi } from '../registry/scenario-uis';
import { changePlan, choosePreset, useDraft } from '../stores/draft';
import { isOccupied, useRun } from '../stores/run';
import { SettingsDialog } from './settings-dialog';

const PRESET_OPTIONS = [...PRESETS.keys()].map((name) => ({ value: name, label: name }));

/** Short enough to say aloud. */
const RANDOM_SEEDS = 1_000_000;

function changeSeed(text: string): void {
  const seed = seedSchema.safeParse(parseValue(text));
  if (!seed.success) throw new InputError(`Found ${quote(text)}, expected a whole number from 0 to ${MAX_SEED}.`);
  changePlan({ seed: seed.data });
}

function changeLimit(name: keyof Limits, text: string): void {
  const value = text.trim() === '' ? null : parseValue(text);
  const limits = limitsSchema.safeParse({ ...useDraft.getState().plan.limits, [name]: value });
  if (!limits.success) throw new InputError(`Found ${quote(text)}, expected a number above 0, or nothing.`);
  changePlan({ limits: limits.data });
}

function LimitInput({ name, unit, id }: { name: keyof Limits; unit: string; id?: string }): ReactElement {
  const limit = useDraft((state) => state.plan.limits[name]);
  return (
    <CheckedInput
      id={id}
      aria-label={`Stop at ${name}`}
      inputMode="decimal"
      placeholder="∞"
      unit={unit}
      value={String(limit ?? '')}
      onCommit={(text) => changeLimit(name, text)}
    />
  );
}

/** The side bar: what to run, and what to change while it runs. */
export function Setup({ scenario }: { scenario: string }): ReactElement {
  const { ContentField, Controls } = scenarioUi(scenario);
  const { plan, overrides, warnings } = useDraft();
  const isLocked = useRun(isOccupied);
  const [showsSettings, setShowsSettings] = useState(false);
  const changes = Object.keys(overrides).length;

  return (
    <section className="side-bar" aria-label="Setup">
      <div className="side-bar-scroll">
        <fieldset disabled={isLocked}>
          <Group title="Session">
            <SelectField
              label="Preset"
              help={`${PRESETS.get(plan.preset)?.description}\nChoosing one resets every setting.`}
              value={plan.preset}
              options={PRESET_OPTIONS}
              onChange={choosePreset}
            />
            <Field label="Seed" help="The same seed, settings and key presses always give the same session.">
              {(id) => (
                <>
                  <CheckedInput id={id} inputMode="numeric" value={String(plan.seed)} onCommit={changeSeed} />
                  <IconButton
                    icon={Dices}
                    label="Pick at random"
                    data-repeats
                    onClick={() => changePlan({ seed: Math.floor(Math.random() * RANDOM_SEEDS) })}
                  />
                </>
              )}
            </Field>
            <ContentField />
            <Field
              label="Stop at"
              help="The session ends at this distance or this time. Leave them empty for no limit."
            >
              {(id) => (
                <>
                  <LimitInput id={id} name="distance" unit="m" />
                  <LimitInput name="duration" unit="s" />
                </>
              )}
            </Field>
          </Group>
        </fieldset>
        <Controls />
        {warnings.length > 0 && (
          <Group title="Warnings">
            {warnings.map((warning) => (
              <Notice key={warning} tone="warning">
                {warning}
              </Notice>
            ))}
          </Group>
        )}
      </div>
      <div className="side-bar-foot stack">
        <Button icon={SlidersHorizontal} onClick={() => setShowsSettings(true)}>
          All settings
          {warnings.length > 0 ? (
            <Badge tone="warning">{formatCount(warnings.length, 'warning')}</Badge>
          ) : (
            changes > 0 && <Badge>{changes} changed</Badge>
          )}
        </Button>
      </div>
      {showsSettings && <SettingsDialog scenario={scenario} onClose={() => setShowsSettings(false)} />}
    </section>
  );
}
