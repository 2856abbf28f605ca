// Drawing a chart takes milliseconds, so during a live session charts are queued and drawn one at a time.
const waiting = new Map<object, () => void>();
let isPaced = false;

/** A newer drawing of the same chart takes the older one's place in the queue. */
export function queueDrawing(chart: object, draw: () => void): void {
  if (isPaced) waiting.set(chart, draw);
  else draw();
}

export function drawNextChart(): void {
  for (const [chart, draw] of waiting) {
    waiting.delete(chart);
    draw();
    return;
  }
}

export function paceCharts(paced: boolean): void {
  isPaced = paced;
  while (!paced && waiting.size > 0) drawNextChart();
}
