// What the page does when main tells it to open something, or to close.

import type { ToOpen } from '../../bridge/calls/app';
import type { Notice } from '../../bridge/wire';
import { InputError } from '../../core/input-error';
import { openSweep } from '../experiments/sweep/actions';
import { bridge } from '../host';
import { useFileOptions } from '../levels/settings';
import { type LevelSource, openedSource } from '../levels/sources';
import { checkLevels } from '../levels/store';
import { openSet } from '../review/labels/sources';
import { stopAndSave } from '../run/actions';
import { chooseCourse } from '../runner/content-field';
import { showSession, showView, useNavigation } from '../stores/navigation';
import { clearRun, isOccupied, useRun } from '../stores/run';
import { attempt } from '../stores/toasts';
import { hasWorkInProgress } from './reload';

async function openCourse({ name, read }: LevelSource): Promise<void> {
  if (isOccupied(useRun.getState())) throw new InputError(`Stop the session first, then open ${name} again.`);
  await chooseCourse((catalogue) => read(catalogue, useFileOptions.getState()));
  // An ended session would hide the new track's preview.
  clearRun();
  showView('run');
}

async function open(toOpen: ToOpen): Promise<void> {
  if (toOpen.kind === 'session') showSession(toOpen.key);
  // Not awaited, because it may play the whole sweep.
  else if (toOpen.kind === 'sweep') void openSweep(toOpen);
  else if (toOpen.kind === 'label-set') await openSet(toOpen.key);
  else if (toOpen.kind === 'levels') checkLevels(toOpen.files.map(openedSource));
  else if (useNavigation.getState().view === 'levels') checkLevels([openedSource(toOpen)]);
  else await openCourse(openedSource(toOpen));
}

/** After a reload, a course is not opened again: the user may have chosen another track since. */
export async function openAtStart(toOpen: ToOpen): Promise<void> {
  const [{ type }] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (toOpen.kind !== 'course' || type !== 'reload') await attempt(() => open(toOpen));
}

async function close(mayAsk: boolean): Promise<void> {
  if (mayAsk && hasWorkInProgress() && !(await bridge().call('confirmClose', null))) return;
  await attempt(stopAndSave);
  await bridge().call('readyToClose', null);
}

export function onNotice(notice: Notice): Promise<void> {
  return attempt(() => (notice.type === 'open' ? open(notice.toOpen) : close(notice.mayAsk)));
}
