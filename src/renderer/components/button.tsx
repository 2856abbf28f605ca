import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';
import './button.css';

interface ButtonProps extends ComponentProps<'button'> {
  icon?: LucideIcon;
  variant?: 'plain' | 'primary' | 'danger' | 'quiet';
}

export function Button({ icon: Icon, variant = 'plain', children, ...rest }: ButtonProps): ReactElement {
  return (
    <button type="button" className="button" data-variant={variant} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { icon: LucideIcon; label: string }): ReactElement {
  return <Button variant="quiet" className="button icon-button" aria-label={label} title={label} {...rest} />;
}
