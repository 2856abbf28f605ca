import type { ReactElement } from 'react';
import { type PlugInInfo, paramSettings } from '../../core/runner/model/plug-in-info';
import { Field } from '../components/fields';
import { SettingControl, SettingSlider } from '../settings/setting-control';

/** A control for each parameter. A change reaches the tiles that have not been asked for yet. */
export function GeneratorParams({ generator }: { generator: PlugInInfo }): ReactElement {
  return (
    <>
      {paramSettings('generator', generator).map(([key, { control, label, help }]) =>
        control.kind === 'number' ? (
          <SettingSlider key={key} settingKey={key} />
        ) : (
          <Field key={key} label={label} help={help}>
            {(id) => <SettingControl id={id} settingKey={key} disabled={false} />}
          </Field>
        ),
      )}
    </>
  );
}
