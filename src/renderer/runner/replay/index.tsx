import type { ReactElement } from 'react';
import { Field, type Option, Segmented, Switch } from '../../components/fields';
import type { ReplayUi } from '../../scenario/scenario-ui';
import { CameraChoice, OverlaySwitches } from '../controls';
import { nextCamera, showOverlay, useViewOptions } from '../view-options';
import {
  nextWitness,
  showWitness,
  toggleRemoved,
  useReplayOptions,
  useWitnessNote,
  type WitnessScope,
} from './options';
import { createReplayStage } from './stage';

/** The log holds no navmesh. */
const LOGGED_OVERLAYS = ['rays', 'sweepBox', 'culprits'] as const;

const WITNESSES: Option<WitnessScope>[] = [
  { value: 'off', label: 'Off' },
  { value: 'corridor', label: 'Corridor' },
  { value: 'track', label: 'Track' },
];
const WITNESS_HELP =
  'The run by which the oracle showed a stretch to be passable, as a ghost: just ahead of the player, or over and over at an open record. W changes it.';

function Controls(): ReactElement {
  const { showsRemoved, witness } = useReplayOptions();
  const note = useWitnessNote();
  return (
    <>
      <CameraChoice />
      <OverlaySwitches names={LOGGED_OVERLAYS} />
      <Field label="Removed objects" help="Shows them again, in the aerial agent's colour. R changes it.">
        {(id) => <Switch id={id} checked={showsRemoved} onChange={toggleRemoved} />}
      </Field>
      <Field label="Witness" help={WITNESS_HELP}>
        {() => <Segmented label="Witness" value={witness} options={WITNESSES} onChange={showWitness} />}
      </Field>
      {note && <p className="muted truncate">{note}</p>}
    </>
  );
}

function toggleOverlays(): void {
  const { overlays } = useViewOptions.getState();
  const isAnyShown = LOGGED_OVERLAYS.some((name) => overlays[name]);
  for (const name of LOGGED_OVERLAYS) showOverlay(name, !isAnyShown);
}

export const runnerReplay: ReplayUi = {
  createStage: createReplayStage,
  Controls,
  shortcuts: [
    { key: 'C', action: 'Change the camera', run: nextCamera },
    { key: 'V', action: 'Show or hide the overlays', run: toggleOverlays },
    { key: 'R', action: 'Show or hide removed objects', run: toggleRemoved },
    { key: 'W', action: "Change the oracle's witness", run: nextWitness },
  ],
};
