import type { Check } from '../../bridge/calls/app';
import { createHeader, defaultPlan } from '../../core/registry/sessions';
import { renderReport } from '../documents';
import { recordSession, verifyLog } from '../headless';
import { describeHardware, newOrigin } from '../installation';
import { reduceLog } from '../storage/log-reader';
import { logIn } from '../storage/session-folder';

const TRIAL_METRES = 300;

export const DOCTOR_TASKS = {
  /** Records, verifies and reports a short session in `folder`, stopping at the first step that fails. */
  async trialSession({ folder }: { folder: string }): Promise<Check[]> {
    const steps: Record<string, () => Promise<string>> = {
      async Simulation() {
        const plan = { ...defaultPlan(), limits: { distance: TRIAL_METRES, duration: null } };
        const results = await recordSession(createHeader(plan, newOrigin(null)), folder);
        return `ran ${Math.round(results.summary().distance)} m in a worker thread`;
      },
      async Determinism() {
        const verification = await verifyLog(logIn(folder));
        if (verification.outcome !== 'match') throw new Error(JSON.stringify(verification));
        return `${verification.ticks} ticks came out the same again`;
      },
      async PDF() {
        const pdf = await renderReport((await reduceLog(logIn(folder))).results, {}, () => {});
        return `made a report of ${Math.round(pdf.length / 1000)} kB from the log`;
      },
    };
    const checks: Check[] = [];
    for (const [step, run] of Object.entries(steps)) {
      const name = `${step} in ${describeHardware().runtime}`;
      try {
        checks.push({ name, outcome: 'ok', detail: await run() });
      } catch (error) {
        return [...checks, { name, outcome: 'failed', detail: String(error) }];
      }
    }
    return checks;
  },
};
