import { ImageDown } from 'lucide-react';
import type { ReactElement } from 'react';
import { useStore } from 'zustand';
import { Button } from '../../components/button';
import { Definition } from '../../components/definition';
import { type Option, Segmented } from '../../components/fields';
import { ReviewTools } from '../review-tools';
import type { Picture } from './picture';
import type { DashboardScope, ReplayPlayer } from './player';

const SCOPES: Option<DashboardScope>[] = [
  { value: 'playhead', label: 'At the playhead' },
  { value: 'session', label: 'Whole session' },
  { value: 'hidden', label: 'Hidden' },
];
const SCOPE_HELP = 'Figures, records and charts as they stood at the playhead, or of the whole session. D changes it.';

export function ReplayTools({
  player: { store },
  picture,
}: {
  player: ReplayPlayer;
  picture: Picture | null;
}): ReactElement {
  const scope = useStore(store, (state) => state.dashboards);
  return (
    <ReviewTools>
      <span className="muted">Dashboards</span>
      <Definition text={SCOPE_HELP} aroundControl>
        <Segmented
          label="Dashboards"
          value={scope}
          options={SCOPES}
          onChange={(dashboards) => store.setState({ dashboards })}
        />
      </Definition>
      <Button icon={ImageDown} disabled={!picture?.hasView} onClick={() => picture?.save()}>
        Save view as PNG
      </Button>
    </ReviewTools>
  );
}
