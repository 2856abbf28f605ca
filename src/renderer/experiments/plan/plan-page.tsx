import { FileDown, FileUp, Play } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { formatCount, formatDuration, formatNumber } from '../../../core/analysis/format';
import { scenarioNamed } from '../../../core/registry/scenarios';
import { runnerContentSchema } from '../../../core/runner/model/content';
import { isSameJson } from '../../../core/same-json';
import { valueText } from '../../../core/session/config';
import { axesOf } from '../../../core/sweep/grid';
import { newPlan, parsePlan, planText, type SweepPlan } from '../../../core/sweep/plan';
import { STUDY_PLANS } from '../../../core/sweep/study';
import { parseUserJson } from '../../../formats/user-file';
import { Button } from '../../components/button';
import { Group } from '../../components/facts';
import { Select } from '../../components/fields';
import { FileButton } from '../../components/file-button';
import { Notice } from '../../components/notice';
import { showRefusal } from '../../components/refused-fields';
import { bytesOf } from '../../content/picked-files';
import { useDraft } from '../../stores/draft';
import { attempt } from '../../stores/toasts';
import { saveText } from '../exports';
import { JobsField } from '../jobs-field';
import { useExperiments } from '../store';
import { startSweep } from '../sweep/actions';
import { PlanFields } from './plan-fields';
import { checkForm, editPlan, type FormCheck, firstPlan, type PlanForm, usePlanForm } from './plan-form';
import './plan.css';

/** Checking a large grid takes a moment, so it waits for a pause in the typing. */
const SETTLE_MS = 150;
const VALUES_SHOWN = 12;

export function planFromRun(): SweepPlan {
  const { plan, overrides } = useDraft.getState();
  const { 'player.driver': driver, ...others } = overrides;
  const isBuiltIn = isSameJson(plan.content, scenarioNamed(plan.config.scenario).defaultContent());
  const { seeds, distance } = firstPlan();
  // A course ends by itself, and is the same for every seed.
  const isCourse = runnerContentSchema.safeParse(plan.content).data?.source.kind === 'course';
  return newPlan({
    preset: plan.preset,
    settings: driver === 'keyboard' ? others : overrides,
    seeds: isCourse ? 1 : seeds,
    ...(plan.limits.distance || plan.limits.duration || isCourse ? plan.limits : { distance }),
    content: isBuiltIn ? null : plan.content,
  });
}

function trainPlan(): SweepPlan {
  return newPlan({ preset: 'train', vary: { 'train.speed': [25, 50, 100] }, seeds: 10, distance: 2000 });
}

const STARTS = [
  { label: 'A simple sweep', plan: firstPlan },
  { label: 'A sweep of the train', plan: trainPlan },
  { label: 'The settings and track in Run', plan: planFromRun },
  ...[...STUDY_PLANS.values()].map((plan) => ({ label: `Study: ${plan.name}`, plan: () => plan })),
];

const START_OPTIONS = [
  { value: '', label: 'Start from…' },
  ...STARTS.map(({ label }, place) => ({ value: String(place), label })),
];

function loadPlan([file]: File[]): Promise<void> {
  return attempt(async () => editPlan(parsePlan(parseUserJson(await bytesOf(file), file.name), file.name)));
}

function useFormCheck(form: PlanForm): FormCheck {
  const [checked, setChecked] = useState(() => ({ form, check: checkForm(form) }));
  useEffect(() => {
    if (checked.form === form) return;
    const timer = setTimeout(() => setChecked({ form, check: checkForm(form) }), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [form, checked]);
  return checked.check;
}

/** The displayed check lags behind the typing, so a button checks the current form again. */
function withPlan(action: (plan: SweepPlan) => unknown): void {
  const { plan } = checkForm(usePlanForm.getState());
  if (plan) action(plan);
}

function Grid({ plan, cells, runs, warnings }: Extract<FormCheck, { problem: null }>): ReactElement {
  return (
    <>
      <div role="status">
        <p className="plan-total numeric">{formatCount(runs, 'run')}</p>
        <p className="muted">{`${formatCount(cells, 'cell')} × ${formatCount(plan.seeds, 'seed')}`}</p>
        {plan.rendered && plan.duration && !plan.distance && (
          <p className="muted">{`At least ${formatDuration(runs * plan.duration)} of play`}</p>
        )}
      </div>
      {axesOf(plan).map(({ key, values }) => (
        <div key={key} className="plan-axis">
          <code>{key}</code>
          <p className="muted">
            {values.slice(0, VALUES_SHOWN).map(valueText).join(', ')}
            {values.length > VALUES_SHOWN && ` and ${formatNumber(values.length - VALUES_SHOWN)} more`}
          </p>
        </div>
      ))}
      {plan.seeds === 1 && <Notice>One seed gives no intervals.</Notice>}
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
    </>
  );
}

export function PlanPage(): ReactElement {
  const form = usePlanForm();
  const check = useFormCheck(form);
  const isBusy = useExperiments((state) => state.job !== null);
  return (
    <>
      <div className="view-head row">
        <h2 className="grow">New sweep</h2>
        <Select
          aria-label="Start from"
          value=""
          options={START_OPTIONS}
          onChange={(place) => editPlan(STARTS[Number(place)].plan())}
        />
        <FileButton icon={FileUp} label="Load a plan" accept=".json" onPick={loadPlan} />
        <Button
          icon={FileDown}
          disabled={!check.plan}
          onClick={() => withPlan((plan) => saveText(plan.name || 'plan', 'json', planText(plan)))}
        >
          Save the plan
        </Button>
      </div>
      <div className="plan-page">
        <PlanFields />
        <section className="side-bar" aria-label="The grid">
          <div className="side-bar-scroll">
            <Group title="The grid">
              {check.plan ? <Grid {...check} /> : <Notice tone="danger">{check.problem}</Notice>}
            </Group>
          </div>
          <div className="side-bar-foot stack">
            {!form.quality && <JobsField />}
            {isBusy && <p className="muted">Another sweep is running. Wait for it, or cancel it.</p>}
            <Button
              variant="primary"
              icon={Play}
              disabled={!check.plan || isBusy}
              onClick={() => showRefusal('.plan-page') || withPlan(startSweep)}
            >
              Run the sweep
            </Button>
          </div>
        </section>
      </div>
    </>
  );
}
