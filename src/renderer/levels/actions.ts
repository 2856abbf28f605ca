// Bringing levels in from the page, and saving their verdicts.
import { levelsTable } from '../../core/runner/report/checked-level';
import { levelsReport } from '../../core/runner/report/pdf/levels-report';
import { bridge } from '../host';
import { announceSaved } from '../stores/library';
import { attempt, attemptTask } from '../stores/toasts';
import { droppedFiles, pickedSources } from './sources';
import { checkLevels, useLevels } from './store';

export function checkPicked(files: readonly File[]): Promise<void> {
  const picked = files.map((file) => ({ file, path: file.webkitRelativePath || file.name }));
  return attempt(async () => checkLevels(await pickedSources(picked)));
}

/** For the browser host. In Electron, the preload has already taken the drop and sent it to main. */
export function watchDrops(): void {
  function onDrag(event: DragEvent): void {
    if (event.defaultPrevented || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type !== 'drop') return;
    const dropped = droppedFiles(event.dataTransfer);
    void attempt(async () => checkLevels(await pickedSources(await dropped)));
  }
  addEventListener('dragover', onDrag);
  addEventListener('drop', onDrag);
}

export function saveLevelsPdf(): Promise<void> {
  return attemptTask('Making the PDF', async (options) => {
    const { levels, scope } = useLevels.getState();
    const { appVersion } = await bridge().call('appInfo', null);
    const report = levelsReport(levels, scope, { appVersion, date: new Date().toISOString() });
    announceSaved(await bridge().save('saveDocument', { name: 'levels', report }, options));
  });
}

export function saveLevelsCsv(): Promise<void> {
  const { name, columns, rows } = levelsTable(useLevels.getState().levels);
  return attempt(async () => announceSaved(await bridge().save('saveTable', { name, columns, rows: [...rows()] })));
}
