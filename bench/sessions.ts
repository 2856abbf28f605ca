import { resolveConfig } from '../src/core/registry/presets';
import { scenarioNamed } from '../src/core/registry/scenarios';
import { createHeader } from '../src/core/registry/sessions';
import type { Overrides } from '../src/core/session/config';
import type { Limits, SessionHeader } from '../src/core/session/header';
import { newOrigin } from '../src/main/installation';

/** The header of an unattended session of seed 1. */
export function benchHeader(preset: string, settings: Overrides, limits: Partial<Limits>): SessionHeader {
  const config = resolveConfig(preset, settings);
  const content = scenarioNamed(config.scenario).defaultContent();
  return createHeader(
    { preset, seed: 1, config, content, limits: { distance: null, duration: null, ...limits } },
    newOrigin(null),
  );
}
