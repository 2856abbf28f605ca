import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { InputError } from '../../../core/input-error';
import { PRESETS, resolveConfig } from '../../../core/registry/presets';
import { scenarioNamed, settingsOf } from '../../../core/registry/scenarios';
import { describeContent, runnerContentSchema, scorersIn } from '../../../core/runner/model/content';
import { listSettings, type Setting } from '../../../core/session/settings';
import { IconButton } from '../../components/button';
import { Segmented, SelectField, TextField } from '../../components/fields';
import { DIFFICULTY_SETTING, DifficultySwitch } from '../../difficulty/difficulty-switch';
import { newRow, type PlanForm, usePlanForm } from './plan-form';
import { SettingRows } from './setting-rows';

type TextName = 'name' | 'description' | 'seeds' | 'distance' | 'duration' | 'width' | 'height';

const PRESET_OPTIONS = [...PRESETS.keys()].map((value) => ({
  value,
  label: `${value} (${resolveConfig(value).scenario})`,
}));

const MODES = [
  { value: 'headless', label: 'Headless' },
  { value: 'rendered', label: 'Rendered' },
];

const QUALITIES = [
  { value: 'low', label: 'Low' },
  { value: 'high', label: 'High' },
] as const;

/** Empty while the preset is unknown, as a loaded file's may be. */
export function knownSettings({ preset, content }: PlanForm): ReadonlyMap<string, Setting> {
  try {
    const config = resolveConfig(preset);
    const scenario = scenarioNamed(config.scenario);
    const own = scenario.contentSchema.safeParse(content);
    return listSettings(own.success ? settingsOf({ config, content: own.data }) : scenario.settings);
  } catch (error) {
    if (error instanceof InputError) return new Map();
    throw error;
  }
}

function PlanText(props: { name: TextName; label: string; help?: string; placeholder?: string }): ReactElement {
  const { name, label, help, placeholder } = props;
  const value = usePlanForm((form) => form[name]);
  return (
    <TextField
      label={label}
      help={help}
      value={value}
      placeholder={placeholder}
      autoComplete="off"
      onChange={(text) => usePlanForm.setState({ [name]: text })}
    />
  );
}

function OwnContent({ content }: { content: unknown }): ReactElement {
  const runner = runnerContentSchema.safeParse(content);
  const scorers = scorersIn(runner.data).map(({ kind, info }) => `, the ${kind} ${info.name}`);
  return (
    <div className="row">
      <span className="muted">Content</span>
      <span>
        {runner.success
          ? `${describeContent(runner.data)}${scorers.join('')}, with the prefabs saved in the plan`
          : 'The plan’s own'}
      </span>
      <IconButton icon={X} label="Use the built-in content" onClick={() => usePlanForm.setState({ content: null })} />
    </div>
  );
}

/** A short cut for a row among the fixed settings. */
function PlanDifficulty({ settings, vary }: PlanForm): ReactElement {
  const isDifficulty = ({ key }: { key: string }): boolean => key.trim() === DIFFICULTY_SETTING;
  const others = settings.filter((row) => !isDifficulty(row));
  return (
    <div className="row">
      <DifficultySwitch
        checked={settings.some((row) => isDifficulty(row) && row.text.trim() === 'true')}
        disabled={vary.some(isDifficulty)}
        onChange={(isOn) =>
          usePlanForm.setState({ settings: isOn ? [...others, newRow(DIFFICULTY_SETTING, 'true')] : others })
        }
      />
      <span className="grow muted">Adds the success rate and the timing window to the measures.</span>
    </div>
  );
}

function RenderedFields({ quality }: { quality: 'low' | 'high' }): ReactElement {
  return (
    <>
      <PlanText name="width" label="Width (px)" help="The size of the drawing buffer, whatever the window's size." />
      <PlanText name="height" label="Height (px)" />
      <SelectField
        stacked
        label="Quality"
        help="High adds multisampling, which is very slow without a graphics card."
        value={quality}
        options={QUALITIES}
        onChange={(next) => usePlanForm.setState({ quality: next })}
      />
    </>
  );
}

/** These and the name's fields serve a tuning too. */
export function RunFields(): ReactElement {
  const form = usePlanForm();
  const { preset, content } = form;
  return (
    <div className="plan-section stack">
      <div className="plan-columns">
        <SelectField
          stacked
          label="Preset"
          help={PRESETS.get(preset)?.description}
          value={preset}
          options={PRESET_OPTIONS}
          onChange={(next) => usePlanForm.setState({ preset: next })}
        />
        <PlanText name="seeds" label="Seeds" help="Every cell runs seeds 1 to this. An interval needs at least 2." />
        <PlanText name="distance" label="Distance (m)" help="Each run ends at this distance." placeholder="No limit" />
        <PlanText
          name="duration"
          label="Duration (s)"
          help="Each run ends at this simulated time, if that comes first."
          placeholder="No limit"
        />
      </div>
      {knownSettings(form).has(DIFFICULTY_SETTING) && <PlanDifficulty {...form} />}
      {content !== null && <OwnContent content={content} />}
    </div>
  );
}

export function NameFields(): ReactElement {
  return (
    <div className="plan-section plan-naming">
      <PlanText name="name" label="Name" placeholder="Optional" />
      <PlanText name="description" label="Description" placeholder="Optional. It goes in the report." />
    </div>
  );
}

export function PlanFields(): ReactElement {
  const form = usePlanForm();
  const settings = knownSettings(form);
  const { quality } = form;
  return (
    <div className="plan-fields">
      <RunFields />
      <SettingRows list="vary" settings={settings} />
      <SettingRows list="settings" settings={settings} varied={form.vary} />
      <SettingRows list="conditions" settings={settings} />
      <div className="plan-section stack">
        <div className="row">
          <h3>Mode</h3>
          <span className="grow muted">
            {quality
              ? 'The window plays each run in real time, to measure frames.'
              : 'Runs as fast as the cores allow, and measures no frame times.'}
          </span>
          <Segmented
            label="Mode"
            value={quality ? 'rendered' : 'headless'}
            options={MODES}
            onChange={(mode) => usePlanForm.setState({ quality: mode === 'rendered' ? 'low' : null })}
          />
        </div>
        {quality && (
          <div className="plan-columns">
            <RenderedFields quality={quality} />
          </div>
        )}
      </div>
      <NameFields />
    </div>
  );
}
