import type { OnProgress, Progress } from '../../bridge/wire';
import { formatDuration } from '../../core/analysis/format';
import { cutToWidth } from './text-width';

const BAR_CELLS = 24;
/** Milliseconds between redraws on a terminal, and between lines in a file such as a batch job's log. */
const INTERVAL_MS = { terminal: 80, file: 5000 };
/** No time left is shown before this, since the estimate would be mostly start-up. */
const WARM_UP_MS = 1500;

export interface ProgressBar {
  update: OnProgress;
  clear(): void;
}

function describe({ label, fraction }: Progress, elapsedMs: number): string {
  if (fraction === null) return `${label}…`;
  const filled = Math.round(fraction * BAR_CELLS);
  const bar = `${'█'.repeat(filled)}${'░'.repeat(BAR_CELLS - filled)} ${String(Math.floor(fraction * 100)).padStart(3)}%`;
  if (elapsedMs < WARM_UP_MS || fraction === 0) return `${bar}  ${label}`;
  return `${bar}  ${label}, ${formatDuration((elapsedMs / 1000) * (1 / fraction - 1))} left`;
}

export function createProgressBar(
  stream: Pick<NodeJS.WriteStream, 'isTTY' | 'columns' | 'write'>,
  nowMs: () => number = () => performance.now(),
): ProgressBar {
  let startMs = 0;
  let lastFraction: number | null = null;
  let drawnMs = stream.isTTY ? -Infinity : nowMs();
  let isShown = false;
  return {
    update(progress) {
      const now = nowMs();
      // A command has several stages, and the time left in one says nothing of the next.
      if (lastFraction === null || (progress.fraction ?? 0) < lastFraction) startMs = now;
      lastFraction = progress.fraction;
      // Work of unknown length may report only once, so a terminal always shows it.
      const isDue = stream.isTTY
        ? now - drawnMs >= INTERVAL_MS.terminal || progress.fraction === null
        : now - drawnMs >= INTERVAL_MS.file;
      if (!isDue) return;
      drawnMs = now;
      isShown = stream.isTTY;
      const text = describe(progress, now - startMs);
      stream.write(stream.isTTY ? `\r${cutToWidth(text, (stream.columns || 80) - 1)}\x1b[K` : `${text}\n`);
    },
    clear() {
      if (isShown) stream.write('\r\x1b[K');
      isShown = false;
    },
  };
}
