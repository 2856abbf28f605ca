import { type ReactElement, useLayoutEffect, useRef, useState } from 'react';
import type { Chart } from '../../core/analysis/chart';
import { drawChart } from '../../core/analysis/draw-chart';
import { usePalette } from '../stores/theme';
import { queueDrawing } from './chart-queue';
import './chart.css';

/** A chart that fills the room it is given. It is drawn again only when its data, size or theme has changed. */
export function ChartView({ chart }: { chart: Chart }): ReactElement {
  const palette = usePalette();
  const box = useRef<HTMLDivElement>(null);
  const drawn = useRef('');
  const [{ width, height }, setSize] = useState({ width: 0, height: 0 });

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setSize({ width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) }),
    );
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (width === 0 || height === 0) return;
    queueDrawing(box, () => {
      const fingerprint = JSON.stringify([chart, width, height, palette.paper]);
      if (!box.current || fingerprint === drawn.current) return;
      drawn.current = fingerprint;
      const svg = drawChart(chart, { width, height, palette, document });
      svg.setAttribute('aria-hidden', 'true');
      box.current.replaceChildren(svg);
    });
  }, [chart, width, height, palette]);

  return <div ref={box} className="chart" role="img" aria-label={chart.title} />;
}
