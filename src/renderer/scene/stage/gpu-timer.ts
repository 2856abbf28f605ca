// GPU time per frame, from EXT_disjoint_timer_query_webgl2. A result arrives a few frames after its own.
interface TimerExtension {
  TIME_ELAPSED_EXT: number;
  GPU_DISJOINT_EXT: number;
}

interface GpuTimer {
  /** Times the GPU commands that `draw` issues. */
  measure(draw: () => void): void;
  /** The oldest finished time not yet taken, in milliseconds; null if there is none. */
  take(): number | null;
  dispose(): void;
}

/** Frames are not timed while this many results are waiting, so that unread queries cannot pile up. */
const MAX_PENDING = 8;
const NANOSECONDS_PER_MS = 1e6;

/** Null where the extension is missing. A timer does not survive the loss of its context. */
export function createGpuTimer(gl: WebGL2RenderingContext): GpuTimer | null {
  const extension: TimerExtension | null = gl.getExtension('EXT_disjoint_timer_query_webgl2');
  if (!extension) return null;
  const pending: WebGLQuery[] = [];
  const spare: WebGLQuery[] = [];
  return {
    measure(draw) {
      const query = pending.length < MAX_PENDING ? (spare.pop() ?? gl.createQuery()) : null;
      if (query) gl.beginQuery(extension.TIME_ELAPSED_EXT, query);
      draw();
      if (!query) return;
      gl.endQuery(extension.TIME_ELAPSED_EXT);
      pending.push(query);
    },
    take() {
      if (pending.length === 0) return null;
      // A disjoint event, such as a change of clock speed, invalidates every pending query.
      if (gl.getParameter(extension.GPU_DISJOINT_EXT)) spare.push(...pending.splice(0));
      const oldest = pending.at(0);
      if (!oldest || !gl.getQueryParameter(oldest, gl.QUERY_RESULT_AVAILABLE)) return null;
      pending.shift();
      spare.push(oldest);
      return gl.getQueryParameter(oldest, gl.QUERY_RESULT) / NANOSECONDS_PER_MS;
    },
    dispose() {
      for (const query of [...pending.splice(0), ...spare.splice(0)]) gl.deleteQuery(query);
    },
  };
}
