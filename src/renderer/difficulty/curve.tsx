import type { MouseEvent, ReactElement } from 'react';
import { SCREEN_FONT_SIZE } from '../../core/analysis/draw-chart';
import { rescale } from '../../core/analysis/plots/plan';
import { PROFILE_MARGINS } from '../../core/analysis/plots/profile';
import type { ProfileChart } from '../../core/analysis/profile-chart';
import { ChartView } from '../components/chart';
import './difficulty.css';

/** Pixels. A click this near the tightest moment's dot is on it. */
const DOT_RADIUS = 10;

/** `onPick` gets the z that was clicked, or null for the tightest moment. */
export function Curve({ chart, onPick }: { chart: ProfileChart; onPick?(z: number | null): void }): ReactElement {
  function onPointerUp({ clientX, currentTarget, button }: MouseEvent): void {
    const { left, right } = currentTarget.getBoundingClientRect();
    const pixels: [number, number] = [
      left + PROFILE_MARGINS.left * SCREEN_FONT_SIZE,
      right - PROFILE_MARGINS.right * SCREEN_FONT_SIZE,
    ];
    const isOnDot = chart.callout && Math.abs(rescale(chart.callout.x, chart.domain, pixels) - clientX) < DOT_RADIUS;
    if (button === 0) onPick?.(isOnDot ? null : rescale(clientX, pixels, chart.domain));
  }
  return (
    <div className="difficulty-curve" data-inert={!onPick} onPointerUp={onPointerUp}>
      <ChartView chart={chart} />
    </div>
  );
}
