import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { dismissToast, useToasts } from '../stores/toasts';
import { IconButton } from './button';
import { Notice } from './notice';
import './toasts.css';

export function Toasts(): ReactElement {
  const toasts = useToasts((state) => state.toasts);
  return (
    <div className="toasts stack" role="status" aria-label="Messages">
      {toasts.map(({ id, tone, message, task }) => (
        <div key={id} className="toast">
          <Notice tone={tone}>
            {message}
            {task && <progress aria-label={message} value={task.fraction ?? undefined} />}
          </Notice>
          <IconButton icon={X} label={task ? 'Cancel' : 'Dismiss'} onClick={task?.cancel ?? (() => dismissToast(id))} />
        </div>
      ))}
    </div>
  );
}
