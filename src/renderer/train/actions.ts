import { create } from 'zustand';
import type { SideChoice } from '../../core/scenery/scenery-tables';
import type { TrainConfig } from '../../core/scenery/train/settings';
import type { Input } from '../../core/session/session';
import { nextInTurn } from '../components/next-in-turn';
import type { Controller } from '../scenario/scenario-ui';
import type { Seat } from '../scene/train/frame';
import { changeSetting, useDraft } from '../stores/draft';

export const SEATS: { value: Seat; label: string }[] = [
  { value: 'left', label: 'Left' },
  { value: 'aisle', label: 'Aisle' },
  { value: 'right', label: 'Right' },
];

interface TrainView {
  seat: Seat;
  /** The lanes from above. */
  showsLanes: boolean;
}

export const useTrainView = create<TrainView>(() => ({ seat: 'right', showsLanes: false }));

export function chooseSeat(seat: Seat): void {
  useTrainView.setState({ seat });
}

export function nextSeat(): void {
  const seats = SEATS.map(({ value }) => value);
  chooseSeat(nextInTurn(seats, useTrainView.getState().seat));
}

export function toggleLanes(): void {
  useTrainView.setState(({ showsLanes }) => ({ showsLanes: !showsLanes }));
}

const requests: Input[] = [];

export function requestArea(area: string, side: SideChoice): void {
  requests.push({ type: 'choose-area', area, side });
}

export function toggleRunning(): void {
  changeSetting('train.running', !(useDraft.getState().plan.config as TrainConfig).train.running);
}

export function createDriver(): Controller {
  return { inputs: () => requests.splice(0), dispose: () => void requests.splice(0) };
}
