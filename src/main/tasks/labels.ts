import type { LabelQueue } from '../../bridge/calls/labels';
import type { OnProgress } from '../../bridge/wire';
import { type LabelFindings, labelFindings } from '../../core/runner/evaluation/labels/findings';
import type { Drawn, DrawRequest } from '../../core/runner/evaluation/labels/label-set';
import { buildQueue, type QueueRequest } from '../../core/runner/evaluation/labels/queue';
import { drawLabelSet } from '../labels/draw';
import { importLabels } from '../labels/import';
import { readLabels } from '../labels/label-store';
import { openSource, type SourceFile, storeOf } from '../labels/sources';

export const LABEL_TASKS = {
  async labelQueue(
    { source, request }: { source: SourceFile; request: QueueRequest },
    onProgress: OnProgress,
  ): Promise<Omit<LabelQueue, 'queueId' | 'warnings'>> {
    const { pool, sample, sessions, catalogues } = await openSource(source, onProgress);
    return { cards: buildQueue(pool, sample, await readLabels(storeOf(source)), request), sessions, catalogues };
  },

  async labelFindings(source: SourceFile, onProgress: OnProgress): Promise<LabelFindings> {
    const lines = await readLabels(storeOf(source));
    return labelFindings((await openSource(source, onProgress)).pool, lines);
  },

  drawLabelSet({ logs, request }: { logs: string[]; request: DrawRequest }, onProgress: OnProgress): Promise<Drawn> {
    return drawLabelSet(logs, request, onProgress);
  },

  importLabels,
};
