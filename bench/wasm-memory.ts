interface Remote {
  objectId?: string;
  value?: number;
}

/** Sends a command of V8's inspector protocol, which Node and Chromium both speak. */
export type Send = (method: string, parameters: object) => Promise<Record<'result' | 'objects', Remote>>;

/** The size of every WebAssembly memory of the inspected thread. Such a memory never shrinks. */
export async function wasmMegabytes(send: Send): Promise<number> {
  const objectGroup = 'wasm-memory';
  const { result } = await send('Runtime.evaluate', { expression: 'WebAssembly.Memory.prototype', objectGroup });
  const { objects } = await send('Runtime.queryObjects', { prototypeObjectId: result.objectId, objectGroup });
  const sum = await send('Runtime.callFunctionOn', {
    objectId: objects.objectId,
    functionDeclaration: 'function () { return this.reduce((sum, memory) => sum + memory.buffer.byteLength, 0); }',
  });
  await send('Runtime.releaseObjectGroup', { objectGroup });
  return Number(sum.result.value) / 1e6;
}
