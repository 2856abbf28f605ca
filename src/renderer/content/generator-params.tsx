import type { ReactElement } from 'react';
import { type GeneratorInfo, paramSettings } from '../../core/runner/model/generator-info';
import { Field } from '../components/fields';
import { SettingControl, SettingSlider } from '../settings/setting-control';

/** A control for each parameter. A change reaches the tiles that have not been asked for yet. */
export function GeneratorParams({ generator }: { generator: GeneratorInfo }): ReactElement {
  return (
    <>
      {Object.entries(paramSettings(generator)).map(([name, { control, label, help }]) =>
        control.kind === 'number' ? (
          <SettingSlider key={name} settingKey={`generator.${name}`} />
        ) : (
          <Field key={name} label={label} help={help}>
            {(id) => <SettingControl id={id} settingKey={`generator.${name}`} disabled={false} />}
          </Field>
        ),
      )}
    </>
  );
}
