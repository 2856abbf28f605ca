// The definitions of measures: the same text that the window and the PDF show.
import type { Definition } from '../../src/core/analysis/figure';
import { TILE_MEASURES } from '../../src/core/runner/measures/list';
import { LABEL_DEFINITIONS } from '../../src/core/runner/report/label-definitions';
import { POLICY_TEXTS, TRUTH_DEFINITIONS } from '../../src/core/runner/report/oracle-definitions';
import { RUNNER_DEFINITIONS } from '../../src/core/runner/report/runner-definitions';
import { SCENERY_DEFINITIONS } from '../../src/core/scenery/results/figures';
import { FRAME_DEFINITIONS, TICK_COST } from '../../src/core/session/results/definitions';

function list(definitions: Record<string, Definition> | readonly Definition[]): string {
  return Object.values(definitions)
    .map(({ label, text }) => `- **${label}.** ${text}`)
    .join('\n');
}

export const DEFINITION_LISTS = {
  runner: list(RUNNER_DEFINITIONS),
  tiles: list(TILE_MEASURES),
  scoreboard: list(TRUTH_DEFINITIONS),
  removal: Object.entries(POLICY_TEXTS)
    .map(([key, [, text]]) => `- **\`${key}\`.** ${text}`)
    .join('\n'),
  labels: list(LABEL_DEFINITIONS),
  frames: list({ ...FRAME_DEFINITIONS, TICK_COST }),
  scenery: list(SCENERY_DEFINITIONS),
};
