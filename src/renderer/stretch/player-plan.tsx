import { type MouseEvent, type ReactElement, useLayoutEffect, useRef, useState } from 'react';
import type { PlanChart } from '../../core/analysis/chart';
import { SCREEN_FONT_SIZE } from '../../core/analysis/draw-chart';
import { planLayout, rescale } from '../../core/analysis/plots/plan';
import type { Vec3 } from '../../core/runner/model/geometry';
import type { PlayerSettings } from '../../core/runner/model/settings';
import { ChartView } from '../components/chart';
import './stretch.css';

/** Pixels. The player stays visible on the plan of a long level. */
const MIN_BODY_SIZE = 5;

interface PlayerPlanProps {
  chart: PlanChart;
  feet: Vec3;
  player: Pick<PlayerSettings, 'radius' | 'height'>;
  /** Gets the z that was clicked. */
  onPick?(z: number): void;
}

/** A plan with the player's body laid over it, to scale, so that the body can move without the plan being redrawn. */
export function PlayerPlan({ chart, feet: [x, y, z], player, onPick }: PlayerPlanProps): ReactElement {
  const box = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setSize({ width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) }),
    );
    observer.observe(box.current as Element);
    return () => observer.disconnect();
  }, []);

  const { domain, pixels, views } = planLayout(chart, { ...size, fontSize: SCREEN_FONT_SIZE });
  const left = rescale(z, domain, pixels);
  const width = Math.max(MIN_BODY_SIZE, 2 * (rescale(z + player.radius, domain, pixels) - left));
  const bodies = views.map((view) => {
    const span = view.name === 'top' ? [x - player.radius, x + player.radius] : [y + player.height, y];
    const [from, to] = span.map((metres) => rescale(metres, view.domain, view.pixels));
    const top = (from + to) / 2;
    const isInView = left >= pixels[0] && left <= pixels[1] && top >= view.pixels[0] && top <= view.pixels[1];
    const style = { left, top, width, height: Math.max(MIN_BODY_SIZE, to - from) };
    return isInView && <span key={view.name} className="plan-body" style={style} />;
  });

  function onClick({ clientX, currentTarget }: MouseEvent): void {
    onPick?.(rescale(clientX - currentTarget.getBoundingClientRect().left, pixels, domain));
  }

  return (
    <div ref={box} className="player-plan" onPointerUp={onClick}>
      <ChartView chart={chart} />
      {bodies}
    </div>
  );
}
