import '../no-eval';
import { messageOf } from '../../core/input-error';
import { runJobNamed } from '../../core/registry/jobs';
import { clock } from './clock';

export interface JobRequest {
  id: number;
  name: string;
  input: unknown;
}

export type JobReply = 'ready' | { id: number; result: unknown } | { error: string };

const reply = (message: JobReply): void => postMessage(message);

addEventListener('message', async ({ data: { id, name, input } }: MessageEvent<JobRequest>) => {
  try {
    reply({ id, result: await runJobNamed(name, input, clock) });
  } catch (error) {
    reply({ error: messageOf(error) });
  }
});
reply('ready');
