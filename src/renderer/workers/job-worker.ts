import '../no-eval';
import { messageOf } from '../../core/input-error';
import { JOBS } from '../../core/registry/jobs';
import type { Job } from '../../core/session/jobs';
import { clock } from './clock';

export interface JobRequest {
  id: number;
  name: string;
  input: unknown;
}

export type JobReply = 'ready' | { id: number; result: unknown } | { error: string };

const jobs = new Map(JOBS.map((job) => [job.name, job]));
const reply = (message: JobReply): void => postMessage(message);

addEventListener('message', async ({ data: { id, name, input } }: MessageEvent<JobRequest>) => {
  try {
    reply({ id, result: await (jobs.get(name) as Job).run(input as never, clock) });
  } catch (error) {
    reply({ error: messageOf(error) });
  }
});
reply('ready');
