import type { ReactElement, ReactNode } from 'react';
import { Definition } from './definition';
import './facts.css';

export type Fact = [label: string, value: ReactNode, definition?: string];

/** Labelled values, one to a line. */
export function Facts({ facts }: { facts: readonly Fact[] }): ReactElement {
  return (
    <dl className="facts">
      {facts.map(([label, value, definition]) => (
        <div key={label}>
          <dt className="muted">{definition ? <Definition text={definition}>{label}</Definition> : label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A titled group in a side bar or a dialog. */
export function Group({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <div className="group stack">
      <h2 className="eyebrow">{title}</h2>
      {children}
    </div>
  );
}
