import type { LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import './empty-state.css';

interface EmptyStateProps {
  icon?: LucideIcon;
  title: string;
  /** What to do next. */
  children: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, action }: EmptyStateProps): ReactElement {
  return (
    <div className="empty-state">
      {Icon && <Icon />}
      <strong>{title}</strong>
      <p className="muted">{children}</p>
      {action}
    </div>
  );
}
