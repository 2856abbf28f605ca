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

test('a failed import reports its own error, even if the clean-up fails too', async () => {
  const bridge = bridgeThat((name) =>
    name === 'beginImport' ? { ok: true, value: {} } : { ok: false, error: { code: 'input', message: name } },
  );
  await expect(importSession(bridge, [new File(['{}'], 'session.jsonl')])).rejects.toThrow('uploadPiece');
});
