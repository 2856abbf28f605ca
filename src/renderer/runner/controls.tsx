import { Gamepad2 } from 'lucide-react';
import type { ReactElement } from 'react';
import type { RunnerContent } from '../../core/runner/model/content';
import { Button } from '../components/button';
import { Definition } from '../components/definition';
import { Group } from '../components/facts';
import { Field, Segmented, Switch } from '../components/fields';
import { GeneratorParams } from '../content/generator-params';
import { ParticipantButton } from '../participants/participant-button';
import type { Overlays } from '../scene/runner/frame';
import { SettingSlider, useSetting } from '../settings/setting-control';
import { changeSetting, useDraft } from '../stores/draft';
import { useRun } from '../stores/run';
import { CAMERAS, chooseCamera, showOverlay, useViewOptions } from './view-options';

const DRIVERS = [
  { value: 'autopilot', label: 'Autopilot' },
  { value: 'straight', label: 'Straight' },
  { value: 'keyboard', label: 'Keyboard' },
];

const REMOVALS = [
  { value: 'all-culprits', label: 'Remove all' },
  { value: 'minimal', label: 'Fewest' },
  { value: 'none', label: 'None' },
];

const OVERLAYS: [name: keyof Overlays, label: string, help: string][] = [
  ['rays', 'Rays', 'Where the rays of each scan fell, and which of them hit.'],
  ['sweepBox', 'Sweep box', 'The overlap box over the segment that each agent has just scanned.'],
  ['navmesh', 'Navmesh', 'The walkable surface that the ground agent follows.'],
  ['culprits', 'Culprits', 'The objects that a record names, and the segments that were flagged.'],
];

function LiveControls(): ReactElement {
  const [driver, { help: driverHelp }] = useSetting<string>('player.driver');
  const [removal, { help: removalHelp }] = useSetting<string>('aerial.removal');
  const [builtIn] = useSetting<string>('terrain.generator');
  const source = useDraft((state) => (state.plan.content as RunnerContent).source);
  return (
    <Group title="Live controls">
      <Definition text={driverHelp} aroundControl>
        <Segmented
          label="Driver"
          value={driver}
          options={DRIVERS}
          onChange={(next) => changeSetting('player.driver', next)}
        />
      </Definition>
      <SettingSlider settingKey="player.runSpeed" />
      <SettingSlider settingKey="player.sideSpeed" />
      {source.kind === 'generator' ? (
        <GeneratorParams generator={source.generator} />
      ) : source.kind === 'spawner' && builtIn === 'platforming' ? (
        <SettingSlider settingKey="platforming.difficulty" />
      ) : (
        <SettingSlider settingKey="spawner.density" disabled={source.kind === 'course'} />
      )}
      <Definition text={removalHelp} aroundControl>
        <Segmented
          label="Removal"
          value={removal}
          options={REMOVALS}
          onChange={(next) => changeSetting('aerial.removal', next)}
        />
      </Definition>
    </Group>
  );
}

export function CameraChoice(): ReactElement {
  const camera = useViewOptions((state) => state.camera);
  return (
    <Definition text="Follow the player from behind or above, or ride with an agent. C changes it." aroundControl>
      <Segmented label="Camera" value={camera} options={CAMERAS} onChange={chooseCamera} />
    </Definition>
  );
}

/** All of them, unless some are named. */
export function OverlaySwitches({ names }: { names?: readonly (keyof Overlays)[] }): ReactElement {
  const overlays = useViewOptions((state) => state.overlays);
  return (
    <div className="overlay-switches">
      {OVERLAYS.filter(([name]) => names?.includes(name) ?? true).map(([name, label, help]) => (
        <Field key={name} label={label} help={help}>
          {(id) => <Switch id={id} checked={overlays[name]} onChange={(isShown) => showOverlay(name, isShown)} />}
        </Field>
      ))}
    </div>
  );
}

function ViewControls(): ReactElement {
  const hasView = useRun((state) => state.stage?.viewport !== null);
  return (
    <fieldset disabled={!hasView}>
      <Group title="Camera and overlays">
        <CameraChoice />
        <OverlaySwitches />
      </Group>
    </fieldset>
  );
}

export function Controls(): ReactElement {
  return (
    <>
      <LiveControls />
      <ViewControls />
    </>
  );
}

export function StartOptions({ onStart }: { onStart(): void }): ReactElement {
  function play(): void {
    changeSetting('player.driver', 'keyboard');
    onStart();
  }

  const [driver] = useSetting<string>('player.driver');
  return (
    <>
      <ParticipantButton label="Participant" />
      {driver !== 'keyboard' && (
        <Button icon={Gamepad2} onClick={play}>
          Play by keyboard
        </Button>
      )}
    </>
  );
}
