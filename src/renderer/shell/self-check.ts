// The page's part of `outrider doctor`: what can be tested only inside the window.
import type { Check } from '../../bridge/calls/app';
import { formatCount } from '../../core/analysis/format';
import { messageOf } from '../../core/input-error';
import { defaultPlan } from '../../core/registry/sessions';
import { advanceTo } from '../../core/session/session';
import { TICKS_PER_SECOND } from '../../core/session/time';
import { bridge } from '../host';
import { startPageSession, unrecordedHeader } from '../live/page-session';
import { createStage } from '../scene/stage/stage';

type CheckResult = Omit<Check, 'name'>;

async function checkBridge(): Promise<CheckResult> {
  const { host } = await bridge().call('appInfo', null);
  return { outcome: 'ok', detail: `The ${host} host answered a call from the page.` };
}

async function checkEngines(): Promise<CheckResult> {
  let bakes = 0;
  const { session, failure, dispose } = await startPageSession(unrecordedHeader(defaultPlan()), (event) => {
    if (event.type === 'bake') bakes++;
  });
  try {
    await Promise.race([advanceTo(session, 2 * TICKS_PER_SECOND), failure]);
    const metres = Math.round(session.simulation.distance);
    return {
      outcome: metres > 0 && bakes > 0 ? 'ok' : 'failed',
      detail: `Rapier carried the player ${metres} m in the page; Recast made ${formatCount(bakes, 'bake')} in a worker.`,
    };
  } finally {
    dispose();
  }
}

function checkIsolation(): CheckResult {
  return crossOriginIsolated
    ? { outcome: 'ok', detail: 'The page is isolated, so its clock is precise.' }
    : { outcome: 'warning', detail: 'The page is not isolated, so its clock is too coarse to time a single scan.' };
}

function checkWebGl(): CheckResult {
  const stage = createStage(document.createElement('canvas'));
  if (!stage) return { outcome: 'warning', detail: 'Not available. Everything but the 3D view works.' };
  const { renderer, software } = stage.display();
  stage.dispose();
  return { outcome: software ? 'warning' : 'ok', detail: `${software ? 'Software rendering: ' : ''}${renderer}` };
}

const CHECKS: Record<string, () => CheckResult | Promise<CheckResult>> = {
  Bridge: checkBridge,
  'Engines in the window': checkEngines,
  'Cross-origin isolation': checkIsolation,
  'WebGL 2': checkWebGl,
};

export async function runSelfCheck(): Promise<Check[]> {
  const checks: Check[] = [];
  for (const [name, check] of Object.entries(CHECKS)) {
    try {
      checks.push({ name, ...(await check()) });
    } catch (error) {
      checks.push({ name, outcome: 'failed', detail: messageOf(error) });
    }
  }
  return checks;
}
