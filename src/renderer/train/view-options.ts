import { create } from 'zustand';
import type { Seat } from '../scene/train/frame';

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
  const index = SEATS.findIndex(({ value }) => value === useTrainView.getState().seat);
  chooseSeat(SEATS[(index + 1) % SEATS.length].value);
}

export function toggleLanes(): void {
  useTrainView.setState(({ showsLanes }) => ({ showsLanes: !showsLanes }));
}
