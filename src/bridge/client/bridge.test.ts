import { getEventListeners } from 'node:events';
import { expect, test } from 'vitest';
import { createBridge } from './bridge';
import { importSession } from './import-session';

const bridgeThat = (answer) => createBridge({ send: async ({ name }) => answer(name), cancel() {} });

test('a call that is aborted rejects even if main answers it, and leaves no listener', async () => {
  const controller = new AbortController();
  const call = bridgeThat(() => ({ ok: true, value: [] })).call('listSweeps', null, { signal: controller.signal });
  controller.abort();
  await expect(call).rejects.toMatchObject({ name: 'AbortError' });
  expect(getEventListeners(controller.signal, 'abort')).toEqual([]);
});

test('an import that fails says why, even if it cannot be tidied up', async () => {
  const bridge = bridgeThat((name) =>
    name === 'beginImport' ? { ok: true, value: {} } : { ok: false, error: { code: 'input', message: name } },
  );
  await expect(importSession(bridge, [new File(['{}'], 'session.jsonl')])).rejects.toThrow('uploadPiece');
});
