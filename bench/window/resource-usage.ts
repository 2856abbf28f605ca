// Counts what a page holds, after collecting its garbage.
import type { Page } from 'playwright';
import { type Send, wasmMegabytes } from '../wasm-memory';

export const COUNTED = {
  heap: 'JS heap (MB)',
  arrayBuffers: 'Array buffers (MB)',
  wasm: 'WebAssembly memory (MB)',
  workers: 'Workers',
  nodes: 'DOM nodes',
  listeners: 'Event listeners',
  Context: 'WebGL contexts',
  Buffer: 'WebGL buffers',
  Texture: 'WebGL textures',
  Program: 'WebGL programs',
  VertexArray: 'WebGL vertex arrays',
  Query: 'WebGL queries',
};

export type ResourceUsage = Record<keyof typeof COUNTED, number>;

declare global {
  interface Window {
    countWebGl(): Record<string, number>;
  }
}

/** Runs in the page. An object is alive until it is deleted, or its context is lost or collected. */
function watchWebGl(): void {
  type Call = (this: WebGL2RenderingContext, object?: object) => object;
  const kinds = ['Buffer', 'Texture', 'Program', 'VertexArray', 'Query'];
  const calls = WebGL2RenderingContext.prototype as unknown as Record<string, Call>;
  const contexts: WeakRef<WebGL2RenderingContext>[] = [];
  const alive = new WeakMap<WebGL2RenderingContext, Map<object | undefined, string>>();
  for (const kind of kinds) {
    const [create, remove] = [calls[`create${kind}`], calls[`delete${kind}`]];
    calls[`create${kind}`] = function () {
      if (!alive.has(this)) {
        alive.set(this, new Map());
        contexts.push(new WeakRef(this));
      }
      const object = create.call(this);
      alive.get(this)?.set(object, kind);
      return object;
    };
    calls[`delete${kind}`] = function (object) {
      alive.get(this)?.delete(object);
      return remove.call(this, object);
    };
  }
  window.countWebGl = () => {
    const counts = Object.fromEntries(['Context', ...kinds].map((kind) => [kind, 0]));
    for (const gl of contexts.map((context) => context.deref())) {
      if (!gl || gl.isContextLost()) continue;
      counts.Context++;
      for (const kind of alive.get(gl)?.values() ?? []) counts[kind]++;
    }
    return counts;
  };
}

export function trackWebGl(page: Page): Promise<unknown> {
  return page.addInitScript(watchWebGl);
}

/** Covers the page's own thread. A worker's memory is freed when it ends. */
export async function measureUsage(page: Page): Promise<ResourceUsage> {
  const devtools = await page.context().newCDPSession(page);
  const wasm = await wasmMegabytes(devtools.send.bind(devtools) as Send);
  // The second collection takes what the first one's finalisers let go.
  for (let pass = 0; pass < 2; pass++) await devtools.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await devtools.send('Runtime.getHeapUsage');
  const { nodes, jsEventListeners } = await devtools.send('Memory.getDOMCounters');
  await devtools.detach();
  return {
    heap: usedSize / 1e6,
    arrayBuffers: backingStorageSize / 1e6,
    wasm,
    workers: page.workers().length,
    nodes,
    listeners: jsEventListeners,
    ...(await page.evaluate(() => window.countWebGl())),
  } as ResourceUsage;
}
