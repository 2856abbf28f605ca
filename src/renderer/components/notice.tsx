import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import './notice.css';

export type NoticeTone = 'neutral' | 'good' | 'warning' | 'danger';

const ICONS = { neutral: Info, good: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

interface TonedProps {
  tone?: NoticeTone;
  children: ReactNode;
}

export function Notice({ tone = 'neutral', children }: TonedProps): ReactElement {
  const Icon = ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={tone === 'danger' ? 'alert' : undefined}>
      <Icon />
      <div className="grow">{children}</div>
    </div>
  );
}

export function Badge({ tone = 'neutral', children }: TonedProps): ReactElement {
  return (
    <span className="badge" data-tone={tone}>
      {children}
    </span>
  );
}

/** The colour that a series has everywhere. */
export function Swatch({ color }: { color: string }): ReactElement {
  return <span className="swatch" style={{ background: color }} />;
}
