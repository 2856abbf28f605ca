// Chooses the detectors and metrics that are added to the paper's five. Run and Levels share one list.
import { ScanSearch, X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { BUILT_IN_DETECTORS, builtInDetector, builtInInfo } from '../../core/runner/detectors/built-in';
import { type RunnerContent, scorersIn } from '../../core/runner/model/content';
import { paramSettings, type ScorerInfo, type ScorerKind } from '../../core/runner/model/plug-in-info';
import { Button, IconButton } from '../components/button';
import { Definition } from '../components/definition';
import { Dialog } from '../components/dialog';
import { Field, SelectField } from '../components/fields';
import { Badge } from '../components/notice';
import { showRefusal } from '../components/refused-fields';
import { SettingControl } from '../settings/setting-control';
import { changePlan, choosePreset, useDraft } from '../stores/draft';
import { isOccupied, useRun } from '../stores/run';
import { attempt } from '../stores/toasts';
import { usePlugInPicker } from './plug-in-picker';

const HELP =
  'Detectors to score beside the paper’s five, and metrics to measure each tile with. Your own are programs, and run as you. Open one again after editing it.';

const CHOICES = [
  { value: '', label: 'Add…' },
  ...BUILT_IN_DETECTORS.map(({ name }) => ({ value: name, label: `${name} (built-in detector)` })),
  { value: ':detector', label: 'Open a detector…' },
  { value: ':metric', label: 'Open a metric…' },
];

/** Replaces any of that name. Without `info`, it only removes. */
function setScorer(kind: ScorerKind, name: string, info?: ScorerInfo): void {
  const { [`${kind}s` as const]: earlier = [], ...rest } = useDraft.getState().plan.content as RunnerContent;
  const list = [...earlier.filter((other) => other.name !== name), ...(info ? [info] : [])];
  changePlan({ content: list.length > 0 ? { ...rest, [`${kind}s`]: list } : rest });
}

function ChosenScorer({ kind, info }: { kind: ScorerKind; info: ScorerInfo }): ReactElement {
  const { name, file = 'Built in', help = '' } = info;
  return (
    <>
      <div className="row">
        <strong className="grow truncate">
          <Definition text={`${file}. ${help}`}>{name}</Definition>
        </strong>
        <span className="muted">{kind}</span>
        <IconButton icon={X} label={`Remove the ${kind} ${name}`} onClick={() => setScorer(kind, name)} />
      </div>
      {paramSettings(kind, info).map(([key, setting]) => (
        <Field key={key} label={setting.label} help={setting.help}>
          {(id) => <SettingControl id={id} settingKey={key} disabled={false} />}
        </Field>
      ))}
    </>
  );
}

export function ScorerFields(): ReactElement {
  const content = useDraft((state) => state.plan.content);
  const detector = usePlugInPicker('detector', (info) => setScorer('detector', info.name, info));
  const metric = usePlugInPicker('metric', (info) => setScorer('metric', info.name, info));

  async function add(choice: string): Promise<void> {
    const builtIn = builtInDetector(choice);
    if (builtIn) setScorer('detector', choice, builtInInfo(builtIn));
    else await (choice === ':detector' ? detector : metric).open();
  }

  return (
    <>
      <SelectField
        label="Plug-ins"
        help={HELP}
        value=""
        options={CHOICES}
        onChange={(one) => attempt(() => add(one))}
      />
      {scorersIn(content).map((scorer) => (
        <ChosenScorer key={`${scorer.kind} ${scorer.info.name}`} {...scorer} />
      ))}
      {detector.input}
      {metric.input}
    </>
  );
}

/** Opens the list in a dialog, leaving another scenario for the default preset. */
export function ScorersButton(): ReactElement {
  const count = useDraft((state) => scorersIn(state.plan.content).length);
  const isRunner = useDraft((state) => state.plan.config.scenario === 'runner');
  const isLocked = useRun(isOccupied);
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);

  function open(): void {
    if (!isRunner) choosePreset('default');
    setOpen(true);
  }

  return (
    <>
      <Button icon={ScanSearch} disabled={isLocked} onClick={open}>
        Plug-ins{count > 0 && <Badge>{count}</Badge>}
      </Button>
      {isOpen && (
        <Dialog
          title="Detectors and metrics"
          onClose={close}
          footer={<Button onClick={() => showRefusal('dialog[open]') || close()}>Done</Button>}
        >
          <div className="stack">
            <p className="muted">They are asked about each level that is checked. Run uses the same list.</p>
            <ScorerFields />
          </div>
        </Dialog>
      )}
    </>
  );
}
