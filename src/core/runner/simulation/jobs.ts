// The simulation's slow work.
import type { Job } from '../../session/jobs';
import type { BakeRequest, BakeResult } from '../engine/navigation/chunks';
import type { Question } from '../oracle/question';

export const BAKE_JOB: Job<BakeRequest, BakeResult> = {
  name: 'bake',
  run: async (request, clock) => (await import('../engine/navigation/bake')).bakeChunks(request, clock),
};

export const MINIMAL_REMOVAL_JOB: Job<Question, string[] | null> = {
  name: 'minimal removal',
  run: async (question) => (await import('../oracle/minimal-removal')).findMinimalRemoval(question),
};
