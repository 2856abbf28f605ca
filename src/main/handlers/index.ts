import type { CALLS } from '../../bridge/contract';
import { appHandlers } from './app';
import { benchmarkHandlers } from './benchmark';
import { createContentHandlers } from './content';
import type { Handlers } from './context';
import { createImportHandlers } from './import';
import { createLabelHandlers } from './labels';
import { levelHandlers } from './levels';
import { libraryHandlers } from './library';
import { createRecordingHandlers } from './recording';
import { replayHandlers } from './replay';
import { savingHandlers } from './saving';
import { scoringHandlers } from './scoring';
import { studyHandlers } from './studies';
import { sweepHandlers } from './sweeps';

export function createHandlers(): Handlers<typeof CALLS> {
  return {
    ...appHandlers,
    ...benchmarkHandlers,
    ...createContentHandlers(),
    ...createImportHandlers(),
    ...createLabelHandlers(),
    ...levelHandlers,
    ...libraryHandlers,
    ...createRecordingHandlers(),
    ...replayHandlers,
    ...savingHandlers,
    ...scoringHandlers,
    ...studyHandlers,
    ...sweepHandlers,
  };
}
