import type { ScoreResult } from '../../bridge/calls/scoring';
import type { OnProgress } from '../../bridge/wire';
import type { PlugInInfo } from '../../core/runner/model/plug-in-info';
import { allowPlugIn } from '../plug-ins/registry';
import { refreshSession, type ScoreRequest } from '../scoring/score-session';
import { openTarget, scoreTargets } from '../scoring/score-targets';
import type { Sweep } from '../sweep/folder';
import { gatherSweep } from '../sweep/gather';

interface ScoreTask {
  /** A sweep, or a session's log. */
  source: Sweep | string;
  /** The plug-ins of the request, which main has opened. */
  opened: { info: PlugInInfo; file: string }[];
  request: ScoreRequest;
}

export const SCORING_TASKS = {
  async score({ source, opened, request }: ScoreTask, onProgress: OnProgress): Promise<ScoreResult> {
    for (const { info, file } of opened) await allowPlugIn(file, info);
    const warnings: string[] = [];
    const warn = (message: string): void => void warnings.push(message);
    const { errors, notes } = await scoreTargets([await openTarget(source, warn)], request, { warn, onProgress });
    await (typeof source === 'string' ? refreshSession(source, onProgress) : gatherSweep(source, onProgress));
    return { errors, notes: [...warnings, ...notes] };
  },
};
