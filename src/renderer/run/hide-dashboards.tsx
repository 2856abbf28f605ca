// Hiding the dashboards, to measure their overhead or to avoid it.
import { EyeOff, LayoutDashboard } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button, IconButton } from '../components/button';
import { EmptyState } from '../components/empty-state';
import { toggleDashboards, useRun } from '../stores/run';

export function DashboardsToggle(): ReactElement {
  const areHidden = useRun((state) => state.hidesDashboards);
  return (
    <IconButton
      icon={areHidden ? LayoutDashboard : EyeOff}
      label={areHidden ? 'Show the dashboards' : 'Hide the dashboards'}
      onClick={toggleDashboards}
    />
  );
}

export function HiddenDashboards(): ReactElement {
  const action = (
    <Button onClick={toggleDashboards}>
      Show
      <kbd aria-hidden>H</kbd>
    </Button>
  );
  return (
    <div className="hidden-dashboards">
      <EmptyState icon={EyeOff} title="Dashboards hidden" action={action}>
        Everything is still recorded. The game keeps its size, so that frames with and without the dashboards can be
        compared: see Overhead under All figures, or in the PDF.
      </EmptyState>
    </div>
  );
}
