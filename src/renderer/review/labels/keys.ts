import { CAUSES, type LabelVerdict } from '../../../core/runner/evaluation/labels/label';
import { CAUSE_NAMES } from '../../../core/runner/report/label-definitions';
import type { KeyGroup } from '../../keyboard/shortcuts';
import { ORBIT_KEYS } from '../../scene/stage/orbit-controls';

export const VERDICT_KEYS: Record<LabelVerdict, string> = { blocked: 'B', passable: 'P', unsure: 'U' };

export function labelKeyGroups(): KeyGroup[] {
  return [
    {
      title: 'Labelling',
      rows: [
        [Object.values(VERDICT_KEYS), 'Blocked, passable or unsure: save and move on'],
        [CAUSES.map((_, i) => String(i + 1)), `Cause: ${Object.values(CAUSE_NAMES).join(', ').toLowerCase()}`],
        [['N'], 'Write a note; Enter ends it'],
        [['Z'], 'Undo your latest verdict'],
        [['S'], 'Skip it for now'],
        [['←', '→'], 'Go through the queue, to look again or revise'],
        [['Esc'], 'Leave the queue'],
      ],
    },
    {
      title: 'Looking',
      rows: [[['↑', '↓'], 'Move along the stretch, close up'], ...ORBIT_KEYS, [['R'], 'See the whole stretch again']],
    },
    {
      title: 'Trying',
      rows: [
        [['T'], 'Try it, or try again'],
        [['F'], 'Try it from further back, where a leap could reach it'],
        [['W', 'A', 'D', 'Space'], 'Run, steer and jump'],
        [['Esc'], 'Go back to looking'],
      ],
    },
  ];
}
