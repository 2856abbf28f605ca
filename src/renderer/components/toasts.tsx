import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { attempt, dismissToast, useToasts } from '../stores/toasts';
import { Button, IconButton } from './button';
import { Notice } from './notice';
import './toasts.css';

export function Toasts(): ReactElement {
  const toasts = useToasts((state) => state.toasts);
  return (
    <div className="toasts stack" role="status" aria-label="Messages">
      {toasts.map(({ id, tone, message, task, action }) => (
        <div key={id} className="toast">
          <Notice tone={tone}>
            {message}
            {action && (
              <div>
                <Button onClick={() => attempt(action.run)}>{action.label}</Button>
              </div>
            )}
            {task && <progress aria-label={message} value={task.fraction ?? undefined} />}
          </Notice>
          <IconButton icon={X} label={task ? 'Cancel' : 'Dismiss'} onClick={task?.cancel ?? (() => dismissToast(id))} />
        </div>
      ))}
    </div>
  );
}
