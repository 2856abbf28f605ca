import { type ReactElement, useState } from 'react';
import { type SideChoice, sidesOf } from '../../core/scenery/scenery-tables';
import type { TrainContent } from '../../core/scenery/train/content';
import { Button } from '../components/button';
import { Definition } from '../components/definition';
import { Group } from '../components/facts';
import { Field, type Option, Segmented, Switch } from '../components/fields';
import { SettingSlider, useSetting } from '../settings/setting-control';
import { changeSetting, useDraft } from '../stores/draft';
import { isUnderWay, useRun } from '../stores/run';
import { chooseSeat, requestArea, SEATS, toggleLanes, toggleRunning, useTrainView } from './actions';
import { CurveEditor } from './curve-editor';

const SIDE_OPTIONS: Option<SideChoice>[] = [
  { value: 'left', label: 'Left' },
  { value: 'both', label: 'Both' },
  { value: 'right', label: 'Right' },
];

function AreaButtons(): ReactElement {
  const { areas } = useDraft((state) => (state.plan.content as TrainContent).scenery);
  const isRiding = useRun(isUnderWay);
  const [side, setSide] = useState<SideChoice>('both');
  const chosenSides = sidesOf(side);
  return (
    <Group title={isRiding ? 'Change area' : 'Start in'}>
      {isRiding && (
        <Definition text="The side of the train that the next area you press will change." aroundControl>
          <Segmented<SideChoice> label="Side to change" value={side} options={SIDE_OPTIONS} onChange={setSide} />
        </Definition>
      )}
      <div className="area-buttons">
        {areas.map((area) => (
          <Button
            key={area.name}
            title={sidesOf(area.side).length === 1 ? `${area.name}, only on the ${area.side}` : area.name}
            disabled={isRiding && !sidesOf(area.side).some((own) => chosenSides.includes(own))}
            onClick={() => (isRiding ? requestArea(area.name, side) : changeSetting('route.startArea', area.name))}
          >
            <span className="truncate">{area.name}</span>
          </Button>
        ))}
      </div>
    </Group>
  );
}

export function ViewControls(): ReactElement {
  const { seat, showsLanes } = useTrainView();
  return (
    <>
      <Definition text="Look out of either side, or down the carriage. C changes it." aroundControl>
        <Segmented label="View" value={seat} options={SEATS} onChange={chooseSeat} />
      </Definition>
      <Field label="Lane overlay" help="Shows every lane from above, busy or free. V changes it.">
        {(id) => <Switch id={id} checked={showsLanes} onChange={toggleLanes} />}
      </Field>
    </>
  );
}

export function Controls(): ReactElement {
  const [isRunning, { help }] = useSetting<boolean>('train.running');
  return (
    <>
      <Group title="Train and view">
        <Field label="Running" help={`${help} G changes it.`}>
          {(id) => <Switch id={id} checked={isRunning} onChange={toggleRunning} />}
        </Field>
        <SettingSlider settingKey="train.speed" />
        <ViewControls />
      </Group>
      <AreaButtons />
      <Group title="Parallax">
        <SettingSlider settingKey="scenery.distanceEffect" />
        <SettingSlider settingKey="scenery.falloff" />
        <CurveEditor />
      </Group>
    </>
  );
}
