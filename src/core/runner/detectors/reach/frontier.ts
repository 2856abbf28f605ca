// The states that wait to be searched. The farthest comes first, which crosses an easy stretch in one line.
import type { State } from './grid';

export interface Frontier {
  add(state: State): void;
  take(): State | undefined;
}

export function createFrontier(rowCount: number): Frontier {
  const rows: (State[] | undefined)[] = new Array(rowCount);
  let farthest = 0;
  return {
    add(state) {
      const { row } = state;
      rows[row] ??= [];
      rows[row].push(state);
      farthest = Math.max(farthest, row);
    },
    take() {
      while (farthest > 0 && !rows[farthest]?.length) farthest--;
      return rows[farthest]?.pop();
    },
  };
}
