import type { ReactElement } from 'react';
import { SCOPES, type Scope } from '../../../core/runner/oracle/verdict';
import { SCOPE_LABELS } from '../../../core/runner/truth/definitions';
import { Segmented } from '../../components/fields';

const OPTIONS = SCOPES.map((value) => ({ value, label: SCOPE_LABELS[value] }));

export function ScopeChoice(props: { value: Scope; onChange(scope: Scope): void }): ReactElement {
  return <Segmented label="Scope" options={OPTIONS} {...props} />;
}
