import type { CallGenerator } from '../../core/runner/generators/plug-in';
import { generatorIn } from '../../core/runner/model/content';
import type { SessionHeader } from '../../core/session/header';
import { bridge } from '../host';

/** A session's generator, running under main. Null if the session has none. */
export async function startPageGenerator(header: SessionHeader): Promise<{ call: CallGenerator; end(): void } | null> {
  const generator = generatorIn(header.content);
  if (!generator) return null;
  const { file, sha256 } = generator;
  const { runId } = await bridge().call('startGenerator', { generator: { file, sha256 }, seed: header.seed });
  return {
    call: (call) => bridge().call('callGenerator', { runId, call }),
    // If main cannot be reached, it has no thread left to end.
    end: () =>
      void bridge()
        .call('endGenerator', { runId })
        .catch(() => {}),
  };
}
