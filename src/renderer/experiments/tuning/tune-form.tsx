import { Import, Play } from 'lucide-react';
import { type ReactElement, useDeferredValue, useMemo } from 'react';
import { formatCount } from '../../../core/analysis/format';
import { measureLabel } from '../../../core/analysis/measure';
import { InputError } from '../../../core/input-error';
import type { Setting } from '../../../core/session/settings';
import { measuresOf } from '../../../core/sweep/measures';
import { newPlan } from '../../../core/sweep/plan';
import type { CheckedTuning } from '../../../core/tuning/check';
import { goalText } from '../../../core/tuning/findings';
import { latticeOf } from '../../../core/tuning/lattice';
import { maxRuns } from '../../../core/tuning/search';
import { Button } from '../../components/button';
import { Group } from '../../components/facts';
import { TextField } from '../../components/fields';
import { Notice } from '../../components/notice';
import { showRefusal } from '../../components/refused-fields';
import { JobsField } from '../jobs-field';
import { knownSettings, NameFields, RunFields } from '../plan/plan-fields';
import { editPlan, type PlanForm, usePlanForm } from '../plan/plan-form';
import { planFromRun } from '../plan/plan-page';
import { type KnownKey, Rows, SettingRows, settingKeys } from '../plan/setting-rows';
import { useExperiments } from '../store';
import { startSweep } from '../sweep/actions';
import { checkGoalForm, useGoalForm } from './goal-form';

const WORDS = {
  ranges: {
    title: 'Vary',
    help: 'The numeric settings to search, each from low:high, with an optional :step.',
    add: 'Vary a setting',
    key: 'Varied setting',
    search: 'Search the settings',
    text: 'Range',
    example: 'A range such as 0:100',
  },
  target: {
    title: 'Target',
    help: 'The value that a measure should have, or max or min.',
    key: 'Target measure',
    search: 'Search the measures',
    text: 'Target value',
    example: 'A number, a percentage, max or min',
  },
  constraints: {
    title: 'Require',
    help: 'Bounds that the answer must keep to.',
    add: 'Add a constraint',
    key: 'Constrained measure',
    search: 'Search the measures',
    text: 'Bound',
    example: 'Such as <= 0 or >= 90%',
  },
};

/** Empty while the preset is unknown, as a loaded file's may be. */
function knownMeasures({ preset, content }: PlanForm): Map<string, KnownKey> {
  try {
    return new Map(
      measuresOf(newPlan({ preset, content, seeds: 1 })).map((measure) => {
        const label = measureLabel(measure);
        return [measure.key, { label, hint: `${label}: ${measure.definition.text}` }];
      }),
    );
  } catch (error) {
    if (error instanceof InputError) return new Map();
    throw error;
  }
}

function wholeRange({ control }: Setting): string {
  return control.kind === 'number' ? `${control.min}:${control.max}` : '';
}

function GoalFields(): ReactElement {
  const [form, goal] = [usePlanForm(), useGoalForm()];
  const [settings, measures] = [knownSettings(form), knownMeasures(form)];
  const ranges = new Map([...settings].map(([key, setting]) => [key, wholeRange(setting)]));
  const rowsOf = (list: keyof typeof WORDS): Omit<Parameters<typeof Rows>[0], 'keys'> => ({
    words: WORDS[list],
    rows: goal[list],
    setRows: (rows) => useGoalForm.setState({ [list]: rows }),
  });
  return (
    <div className="plan-fields">
      <RunFields />
      <Rows
        {...rowsOf('ranges')}
        keys={settingKeys([...settings].filter(([key]) => ranges.get(key)))}
        textFor={(key) => ranges.get(key) ?? ''}
      />
      <Rows {...rowsOf('target')} keys={measures} />
      <Rows {...rowsOf('constraints')} keys={measures} />
      <SettingRows list="settings" settings={settings} varied={goal.ranges} />
      <NameFields />
    </div>
  );
}

function Search({ plan, goal, warnings }: CheckedTuning): ReactElement {
  const gridRuns = formatCount(latticeOf(goal.ranges).cells * goal.seeds, 'run');
  return (
    <>
      <div role="status">
        <p className="plan-total numeric">{`At most ${formatCount(maxRuns(goal), 'run')}`}</p>
        <p className="muted">{`A sweep with the same steps has ${gridRuns}.`}</p>
      </div>
      <p className="plan-axis">{goalText(plan, goal)}</p>
      {goal.ranges.map(({ key, low, high, step }) => (
        <div key={key} className="plan-axis">
          <code>{key}</code>
          <p className="muted">{`${low} to ${high} in steps of ${step}`}</p>
        </div>
      ))}
      {goal.seeds === 1 && <Notice>One seed cannot tell noise from a miss.</Notice>}
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
    </>
  );
}

/** The displayed check lags behind the typing, so this checks the current form again. */
function start(): void {
  const check = checkGoalForm(usePlanForm.getState(), useGoalForm.getState());
  if (check.problem === null) void startSweep(check.plan, check.typed);
}

export function TuneForm(): ReactElement {
  const [form, goal] = [useDeferredValue(usePlanForm()), useDeferredValue(useGoalForm())];
  const check = useMemo(() => checkGoalForm(form, goal), [form, goal]);
  const tolerance = useGoalForm((state) => state.tolerance);
  const isBusy = useExperiments((state) => state.job !== null);
  return (
    <>
      <div className="view-head row">
        <h2 className="grow">Tune</h2>
        <Button icon={Import} onClick={() => editPlan(planFromRun())}>
          Use the settings and track in Run
        </Button>
      </div>
      <div className="plan-page">
        <GoalFields />
        <section className="side-bar" aria-label="The search">
          <div className="side-bar-scroll">
            <Group title="The search">
              {check.problem === null ? <Search {...check} /> : <Notice tone="danger">{check.problem}</Notice>}
            </Group>
          </div>
          <div className="side-bar-foot stack">
            <TextField
              label="Tolerance"
              help="How near to the target's value is near enough, in the measure's unit."
              placeholder="At most 1% of the target"
              autoComplete="off"
              value={tolerance}
              onChange={(text) => useGoalForm.setState({ tolerance: text })}
            />
            <JobsField />
            {isBusy && <p className="muted">Another sweep is running. Wait for it, or cancel it.</p>}
            <Button
              variant="primary"
              icon={Play}
              disabled={check.problem !== null || isBusy}
              onClick={() => showRefusal('.plan-page') || start()}
            >
              Start tuning
            </Button>
          </div>
        </section>
      </div>
    </>
  );
}
