// Tells the user why a 3D view has gone blank. The view itself recovers unaided.
import { dismissToast, showToast } from '../stores/toasts';

const LOST =
  'The graphics driver has dropped the 3D view. Everything else continues, and nothing is lost. If the view does not come back, stop any session and start the window again.';

export function watchForLostContexts(): void {
  let toast = 0;
  // These events do not bubble. A canvas that was removed from the page, and released on purpose, does not reach here.
  const capture = { capture: true };
  addEventListener(
    'webglcontextlost',
    () => {
      toast = showToast('danger', LOST);
    },
    capture,
  );
  addEventListener('webglcontextrestored', () => dismissToast(toast), capture);
}
