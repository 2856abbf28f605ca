import { useEffect, useState } from 'react';
import { createResults } from '../../core/registry/sessions';
import type { Dashboard } from '../../core/session/results';
import { startPageSession, unrecordedHeader } from '../live/page-session';
import { useDraft } from '../stores/draft';
import { useRun } from '../stores/run';
import { attempt } from '../stores/toasts';

/** Long enough that dragging a slider builds one world, not dozens. */
const SETTLE_MS = 200;

function blankDashboard(): Dashboard {
  return createResults(unrecordedHeader(useDraft.getState().plan)).dashboard();
}

/** Until a session starts, shows the draft's world at tick 0. Returns the draft's dashboards, with nothing in them. */
export function usePreview(): Dashboard {
  const { plan, problem } = useDraft();
  const stage = useRun((state) => (state.phase === 'ready' ? state.stage : null));
  const [dashboard, setDashboard] = useState(blankDashboard);

  useEffect(() => {
    if (!stage || problem) return;
    let isWanted = true;
    async function preview(): Promise<void> {
      setDashboard(blankDashboard());
      if (!stage?.viewport) return;
      const { session, dispose } = await startPageSession(unrecordedHeader(plan));
      try {
        if (isWanted) stage.freeze(session);
      } finally {
        dispose();
      }
    }
    const timer = setTimeout(() => attempt(preview), SETTLE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [stage, plan, problem]);

  return dashboard;
}
