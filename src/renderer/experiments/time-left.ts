import type { OnProgress } from '../../bridge/wire';
import { formatDuration } from '../../core/analysis/format';

/** Adds to each label how long the rest will take, at the pace since this call. */
export function withTimeLeft(onProgress: OnProgress): OnProgress {
  const startMs = performance.now();
  return ({ label, fraction }) => {
    const seconds = fraction ? Math.ceil(((performance.now() - startMs) / 1000) * (1 / fraction - 1)) : 0;
    const left = seconds < 60 ? `${seconds} s` : formatDuration(seconds);
    onProgress({ label: seconds > 0 ? `${label}, about ${left} left` : label, fraction });
  };
}
