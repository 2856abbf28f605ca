import type { ReactElement } from 'react';
import type { ValueText } from '../../core/comparison/display';

/** A value with its interval beside it. */
export function Estimate({ parts, isNotable }: { parts: ValueText; isNotable?: boolean }): ReactElement {
  return (
    <span className="estimate numeric" data-notable={isNotable}>
      <span>{parts[0]}</span> <span className="muted">{parts[1]}</span>
    </span>
  );
}
