// On Wayland a covered window gets no frames, yet its page is not hidden, and the gap must not count as a slow frame. A
// slow frame keeps the page or the GPU busy, so if both are idle the compositor is withholding frames.

const CHECK_INTERVAL_MS = 100;
/** Checks are counted, not timed: however long the page is busy, it makes only one of them late. */
const MIN_IDLE_CHECKS = 5;

export interface FrameWatch {
  onFrame(): void;
  stop(): void;
}

/** Calls `onWithheld` once in each gap. */
export function watchForWithheldFrames(isGpuBusy: () => boolean, onWithheld: () => void): FrameWatch {
  let hadFrame = false;
  let idleChecks = 0;
  const timer = setInterval(() => {
    // The GPU is asked only once frames have stopped, so that measured frames pay nothing for it.
    if (!hadFrame && !isGpuBusy() && ++idleChecks === MIN_IDLE_CHECKS) onWithheld();
    hadFrame = false;
  }, CHECK_INTERVAL_MS);
  return {
    onFrame() {
      hadFrame = true;
      idleChecks = 0;
    },
    stop: () => clearInterval(timer),
  };
}
