import type { ReactElement, ReactNode } from 'react';
import { Definition } from './definition';
import './panel.css';

interface PanelProps {
  title: string;
  definition?: string;
  /** Its cell in the enclosing grid. */
  area?: string;
  tools?: ReactNode;
  children: ReactNode;
}

export function Panel({ title, definition, area, tools, children }: PanelProps): ReactElement {
  return (
    <section className="panel" aria-label={title} data-area={area} style={{ gridArea: area }}>
      <div className="panel-head row">
        <h2>{definition ? <Definition text={definition}>{title}</Definition> : title}</h2>
        <div className="panel-tools row grow">{tools}</div>
      </div>
      {children}
    </section>
  );
}
