// What the user asks of a running train, beyond its settings.
import type { SideChoice } from '../../core/scenery/tables';
import type { TrainConfig } from '../../core/scenery/train/settings';
import type { Input } from '../../core/session/session';
import type { Controller } from '../scenario-ui';
import { changeSetting, useDraft } from '../stores/draft';

const requests: Input[] = [];

export function requestArea(area: string, side: SideChoice): void {
  requests.push({ type: 'choose-area', area, side });
}

export function toggleRunning(): void {
  changeSetting('train.running', !(useDraft.getState().plan.config as TrainConfig).train.running);
}

export function createDriver(): Controller {
  return { inputs: () => requests.splice(0), dispose: () => void requests.splice(0) };
}
