import type { ReactElement } from 'react';
import type { ValueText } from '../../core/comparison/display';

/** A value with its interval beside it. */
export function Estimate({ parts, isNotable }: { parts: ValueText; isNotable?: boolean }): ReactElement {
  return (
    <span className="estimate" data-notable={isNotable}>
      {parts[0]} <span className="muted">{parts[1]}</span>
    </span>
  );
}
