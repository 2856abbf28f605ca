import { create } from 'zustand';
import { nextInTurn } from '../components/next-in-turn';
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
  const seats = SEATS.map(({ value }) => value);
  chooseSeat(nextInTurn(seats, useTrainView.getState().seat));
}

export function toggleLanes(): void {
  useTrainView.setState(({ showsLanes }) => ({ showsLanes: !showsLanes }));
}
