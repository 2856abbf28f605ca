import type { ReactElement } from 'react';
import { SCOPES, type Scope } from '../../core/runner/oracle/verdict';
import { SCOPE_LABELS, TRUTH_DEFINITIONS } from '../../core/runner/report/oracle-definitions';
import { Definition } from '../components/definition';
import { Segmented } from '../components/fields';

const OPTIONS = SCOPES.map((value) => ({ value, label: SCOPE_LABELS[value] }));

export function ScopeSwitch(props: { value: Scope; onChange(scope: Scope): void }): ReactElement {
  return (
    <div className="scope-switch row">
      <span className="muted">
        <Definition text={TRUTH_DEFINITIONS.scopes.text}>Scope</Definition>
      </span>
      <Segmented label="Scope" options={OPTIONS} {...props} />
    </div>
  );
}
