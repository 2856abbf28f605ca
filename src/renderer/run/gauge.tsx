import type { ReactElement } from 'react';
import { Definition } from '../components/definition';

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
