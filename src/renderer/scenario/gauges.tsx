import type { ReactElement, ReactNode } from 'react';
import { formatNumber } from '../../core/analysis/format';
import { Definition } from '../components/definition';
import type { Readout } from '../stores/run';

interface GaugeProps {
  label: string;
  value: string;
  unit: string;
  definition: string;
}

/** One reading of a head-up display. */
export function Gauge({ label, value, unit, definition }: GaugeProps): ReactElement {
  return (
    <Definition text={definition}>
      <span className="hud-label muted">{label}</span>
      <strong>{value}</strong> <span className="muted">{unit}</span>
    </Definition>
  );
}

interface GaugesProps {
  readout: Readout;
  definitions: Record<'distance' | 'speed', string>;
  /** The scenario's own gauges. */
  children: ReactNode;
}

/** A head-up display, which starts with the distance and the speed. */
export function Gauges({ readout, definitions, children }: GaugesProps): ReactElement {
  return (
    <div className="hud glass numeric">
      <Gauge label="Distance" value={formatNumber(readout.distance)} unit="m" definition={definitions.distance} />
      <Gauge label="Speed" value={formatNumber(readout.pose.speed, 1)} unit="m/s" definition={definitions.speed} />
      {children}
    </div>
  );
}
