// Opens a log for replay. One pass checks, indexes and reduces it; what that finds is cached beside the log.
import { stat } from 'node:fs/promises';
import { z } from 'zod';
import type { DashboardAt, OpenedReplay } from '../../bridge/calls/replay';
import type { OnProgress } from '../../bridge/wire';
import type { SessionHeader } from '../../core/session/header';
import { createIndexer, logIndexSchema } from '../../core/session/replay/log-index';
import { createResults } from '../../core/session/results';
import { cacheRevision, readCache, writeCache } from '../storage/cache';
import { type LogReader, openLog } from '../storage/log-reader';

export const INDEX_FILE = '.replay-index.json';

/** Each costs about a millisecond to make and tens of kilobytes to keep. */
const MOST_CHECKPOINTS = 24;

type Survey = Omit<OpenedReplay, 'header'>;

const surveySchema: z.ZodType<Survey> = z.object({
  status: z.enum(['complete', 'interrupted']),
  index: logIndexSchema,
  checkpoints: z.array(z.custom<DashboardAt>((value) => value instanceof Object && 'dashboard' in value)),
});

function usableSurvey(cached: unknown, header: SessionHeader): Survey | undefined {
  const { data } = surveySchema.safeParse(cached);
  const lanes = Object.keys(createIndexer(header).index.marks);
  return lanes.every((lane) => data?.index.marks[lane]) ? data : undefined;
}

async function survey({ header, batches }: LogReader, bytes: number): Promise<Survey> {
  const indexer = createIndexer(header);
  const results = createResults(header);
  const checkpoints: DashboardAt[] = [];
  let tick = 0;
  for await (const batch of batches()) {
    for (const { event, offset, line } of batch) {
      if (event.tick > tick && offset >= (checkpoints.length * bytes) / MOST_CHECKPOINTS) {
        checkpoints.push({ tick, dashboard: results.dashboard({ intervals: false }) });
      }
      tick = event.tick;
      indexer.add(event, offset, line);
      results.apply(event);
    }
  }
  return { status: results.progress.status, index: indexer.index, checkpoints };
}

export interface OpenOptions {
  /** False for a log outside the library, beside which nothing is written. */
  mayCache: boolean;
  onProgress?: OnProgress;
}

export async function openReplay(log: string, { mayCache, onProgress }: OpenOptions): Promise<OpenedReplay> {
  const revision = await cacheRevision(log);
  const reader = await openLog(log, { onProgress });
  const cached = usableSurvey(await readCache(log, INDEX_FILE, revision), reader.header);
  const found = cached ?? (await survey(reader, (await stat(log)).size));
  if (mayCache && !cached) await writeCache(log, INDEX_FILE, revision, found);
  return { header: reader.header, ...found };
}
