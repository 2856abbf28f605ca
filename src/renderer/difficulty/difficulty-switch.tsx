import type { ReactElement } from 'react';
import { DIFFICULTY_CAVEAT } from '../../core/runner/difficulty/result';
import { Field, Switch } from '../components/fields';

export const DIFFICULTY_SETTING = 'difficulty.enabled';

const HELP = `Gives each passable stretch a timing window and a success rate. It needs the oracle, and takes longer than the verdicts alone. ${DIFFICULTY_CAVEAT}`;

interface DifficultySwitchProps {
  checked: boolean;
  disabled?: boolean;
  onChange(isOn: boolean): void;
}

export function DifficultySwitch(props: DifficultySwitchProps): ReactElement {
  return (
    <Field label="Measure difficulty" help={HELP}>
      {(id) => <Switch id={id} {...props} />}
    </Field>
  );
}
