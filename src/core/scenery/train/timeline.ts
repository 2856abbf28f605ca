import type { Timeline } from '../../session/replay/timeline';
import type { AreaEvent } from '../events';
import { createInspector } from '../inspector/inspector';
import type { TrainHeader } from './content';

export const TRAIN_TIMELINE: Timeline = {
  positionColumn: 'travel',
  lanes: [
    {
      name: 'faults',
      label: 'Faults',
      tone: 'alert',
      definition: 'The inspector found an overlap, a misfit, a cooldown violation or a pool fault.',
    },
    { name: 'starved', label: 'Starved', tone: 'ground', definition: 'A wanted type began to run out of copies.' },
    { name: 'areas', label: 'Areas', tone: 'player', definition: 'A change of area began.' },
    {
      name: 'settings',
      label: 'Settings',
      tone: 'aerial',
      definition: 'A setting was changed, or the train was stopped or started.',
    },
  ],
  laneOf(event) {
    if (event.type === 'setting') return 'settings';
    return event.type === 'scenery-area' && (event as AreaEvent).trigger !== 'fill' ? 'areas' : null;
  },
  watch(header, mark) {
    const { apply, findings } = createInspector((header as TrainHeader).content.scenery);
    return (event) => {
      const known = findings.listed.length;
      apply(event);
      for (const { kind, tick } of findings.listed.slice(known)) mark(kind === 'starved' ? 'starved' : 'faults', tick);
    };
  },
};
