import '../no-eval';
import { messageOf } from '../../core/input-error';
import { type JobInput, type JobName, runJobsHere } from '../../core/jobs';
import { clock } from './clock';

export interface JobRequest {
  id: number;
  name: JobName;
  input: JobInput<JobName>;
}

export type JobReply = 'ready' | { id: number; result: unknown } | { error: string };

const runJob = runJobsHere(clock);
const reply = (message: JobReply): void => postMessage(message);

addEventListener('message', async ({ data: { id, name, input } }: MessageEvent<JobRequest>) => {
  try {
    reply({ id, result: await runJob(name, input) });
  } catch (error) {
    reply({ error: messageOf(error) });
  }
});
reply('ready');
