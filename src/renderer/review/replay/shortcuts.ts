import { TICKS_PER_SECOND } from '../../../core/session/time';
import { type KeyGroup, type KeyRow, runShortcut, type Shortcut } from '../../keyboard/shortcuts';
import { scenarioUi } from '../../registry/scenario-uis';
import { ORBIT_KEYS } from '../../scene/stage/orbit-controls';
import { useLibrary } from '../../stores/library';
import { useNavigation } from '../../stores/navigation';
import { changeSpeed, goToMark, nextDashboards, nextLane, step, toggleLoop, togglePlay, zoomTimeline } from './actions';
import type { Picture } from './picture';
import type { ReplayPlayer } from './player';

interface Press {
  player: ReplayPlayer;
  picture: Picture;
  /** −1 for the first key of a pair, and 1 for the second. */
  direction: 1 | -1;
  isShifted: boolean;
}

interface Binding extends Pick<Shortcut, 'action' | 'repeats'> {
  keys: string[];
  run(press: Press): void;
}

export const GO_TO_FIELDS = { tick: 'replay-tick', distance: 'replay-distance' };

const KEY_NAMES: Record<string, string> = { ' ': 'Space', ArrowLeft: '←', ArrowRight: '→' };
/** Controls that have their own use for a key. */
const OWN_KEYS: Record<string, string> = {
  ' ': 'button, [type=checkbox]',
  ArrowLeft: '[type=radio]',
  ArrowRight: '[type=radio]',
};

const typeInto = (id: string) => (): void => document.getElementById(id)?.focus();

const TIME: Binding[] = [
  { keys: [' '], action: 'Play or pause', run: ({ player }) => togglePlay(player) },
  {
    keys: ['ArrowLeft', 'ArrowRight'],
    action: 'Step a tick; with Shift, a second',
    repeats: true,
    run: ({ player, direction, isShifted }) => step(player, direction * (isShifted ? TICKS_PER_SECOND : 1)),
  },
  {
    keys: ['Home', 'End'],
    action: 'Go to the start or the end',
    run: ({ player, direction }) => player.seek(direction > 0 ? player.lastTick : 0),
  },
  { keys: ['Q', 'E'], action: 'Slower or faster', run: ({ player, direction }) => changeSpeed(player, direction) },
  { keys: ['O'], action: 'Loop what the timeline shows', run: ({ player }) => toggleLoop(player) },
  {
    keys: [',', '.'],
    action: 'Previous or next mark of the lane',
    repeats: true,
    run: ({ player, direction }) => goToMark(player, direction),
  },
  { keys: ['N'], action: 'Choose the next lane', run: ({ player }) => nextLane(player) },
  {
    keys: ['Z', 'X'],
    action: 'Zoom the timeline in or out',
    run: ({ player, direction }) => zoomTimeline(player, 2 ** direction),
  },
  { keys: ['T'], action: 'Type a tick', run: typeInto(GO_TO_FIELDS.tick) },
  { keys: ['M'], action: 'Type a distance', run: typeInto(GO_TO_FIELDS.distance) },
];

const VIEW: Binding[] = [
  { keys: ['F'], action: 'Free the camera, or put it back', run: ({ picture }) => picture.toggleFreeCamera() },
  { keys: ['D'], action: 'Change what the dashboards show', run: ({ player }) => nextDashboards(player) },
  { keys: ['S'], action: 'Save the view as a PNG', run: ({ picture }) => void picture.save() },
];

export function onReplayKey(event: KeyboardEvent, player: ReplayPlayer, picture: Picture): void {
  if (event.key in OWN_KEYS && event.target instanceof Element && event.target.matches(OWN_KEYS[event.key])) return;
  const shortcuts = [...TIME, ...VIEW].flatMap(({ keys, run, ...rest }) =>
    keys.map((key, i) => ({
      ...rest,
      key,
      run: () => run({ player, picture, direction: i === 0 ? -1 : 1, isShifted: event.shiftKey }),
    })),
  );
  runShortcut(event, [...shortcuts, ...scenarioUi(player.header.scenario).replay.shortcuts]);
}

export function replayKeyGroups(): KeyGroup[] {
  const { review } = useNavigation.getState();
  const scenario = useLibrary.getState().entries?.find(({ key }) => key === review.key)?.overview?.scenario;
  const own = scenario ? scenarioUi(scenario).replay.shortcuts : [];
  const rowOf = ({ keys, action }: Binding): KeyRow => [keys.map((key) => KEY_NAMES[key] ?? key), action];
  return [
    { title: 'Replay', rows: TIME.map(rowOf) },
    {
      title: 'View',
      rows: [...own.map(({ key, action }): KeyRow => [[key], action]), ...VIEW.map(rowOf), ...ORBIT_KEYS],
    },
  ];
}
