import { Download, FilePlus, FolderOpen, ListChecks, RotateCcw, SlidersHorizontal, Trash2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { formatCount } from '../../core/analysis/format';
import { PRESETS, resolveConfig } from '../../core/registry/presets';
import { outcomeCounts } from '../../core/runner/report/checked-level';
import { COURSE_ACCEPT, COURSE_FORMAT_NAMES } from '../../formats/course-file';
import { Button, IconButton } from '../components/button';
import { Definition } from '../components/definition';
import { EmptyState } from '../components/empty-state';
import { Select } from '../components/fields';
import { FileButton } from '../components/file-button';
import { Badge, Notice } from '../components/notice';
import { ScorersButton } from '../content/scorer-fields';
import { SettingsDialog } from '../run/settings-dialog';
import { choosePreset, useDraft } from '../stores/draft';
import { isOccupied, useRun } from '../stores/run';
import { ScopeSwitch } from '../truth/scope-switch';
import { checkPicked, saveLevelsCsv, saveLevelsPdf } from './actions';
import { FileOptionsButton } from './file-options';
import { LevelDetails } from './level-details';
import { LevelDifficultySwitch } from './level-difficulty';
import { LevelList } from './level-list';
import { useLevelSettings } from './settings';
import { exampleSources } from './sources';
import { checkAgain, checkLevels, clearLevels, isStale, skipLevel, stopChecking, useLevels } from './store';
import './levels.css';

const PRESET_HELP =
  'Levels are checked with the settings of the Run view. With the default preset, tile text gets the platformer preset. Choosing a preset resets every setting.';

function Pickers(): ReactElement {
  return (
    <>
      <FileButton icon={FilePlus} label="Add files…" accept={`${COURSE_ACCEPT},.bin`} multiple onPick={checkPicked} />
      <FileButton icon={FolderOpen} label="Add a folder…" folder onPick={checkPicked} />
    </>
  );
}

function SettingsTools(): ReactElement {
  const { preset, overrides } = useLevelSettings();
  const isRunner = useDraft((state) => state.plan.config.scenario === 'runner');
  const isLocked = useRun(isOccupied);
  const [isOpen, setOpen] = useState(false);
  const [presets] = useState(() => [...PRESETS.keys()].filter((name) => resolveConfig(name).scenario === 'runner'));
  const changes = Object.keys(overrides).length;

  function open(): void {
    if (!isRunner) choosePreset(preset);
    setOpen(true);
  }

  return (
    <>
      <span className="muted">
        <Definition text={PRESET_HELP}>Preset</Definition>
      </span>
      <Select
        aria-label="Preset for levels"
        value={preset}
        disabled={isLocked}
        options={presets.map((name) => ({ value: name, label: name }))}
        onChange={choosePreset}
      />
      <Button icon={SlidersHorizontal} disabled={isLocked && !isRunner} onClick={open}>
        Settings{changes > 0 && <Badge>{changes}</Badge>}
      </Button>
      {isOpen && <SettingsDialog scenario="runner" onClose={() => setOpen(false)} />}
    </>
  );
}

function Toolbar(): ReactElement {
  const { levels, scope } = useLevels();
  const hasNothing = !levels.some(({ settings }) => settings);
  return (
    <div className="levels-toolbar row">
      {levels.length > 0 && <Pickers />}
      <span className="grow" />
      <FileOptionsButton />
      <SettingsTools />
      <ScorersButton />
      <ScopeSwitch value={scope} onChange={(chosen) => useLevels.setState({ scope: chosen })} />
      <Button icon={Download} aria-label="Save the verdicts as PDF" disabled={hasNothing} onClick={saveLevelsPdf}>
        PDF
      </Button>
      <Button icon={Download} aria-label="Save the verdicts as CSV" disabled={hasNothing} onClick={saveLevelsCsv}>
        CSV
      </Button>
    </div>
  );
}

function Summary(): ReactElement {
  const { levels, scope, checkingId } = useLevels();
  const settings = useLevelSettings();
  const checking = levels.find(({ source }) => source.id === checkingId);
  const done = levels.filter(({ isQueued }) => !isQueued).length;
  const stale = levels.filter((level) => isStale(level, settings)).length;
  return (
    <div className="levels-summary stack">
      <div className="row">
        <strong className="grow" role="status">
          {outcomeCounts(levels, scope)}
        </strong>
        <IconButton icon={RotateCcw} label="Read and check all again" onClick={() => checkAgain(() => true)} />
        <IconButton icon={Trash2} label="Clear the list" onClick={clearLevels} />
      </div>
      <LevelDifficultySwitch />
      {checking && (
        <div className="row">
          <div className="grow">
            <div className="muted truncate">{`${done + 1} of ${levels.length}: ${checking.file}`}</div>
            <progress aria-label="Levels checked" max={levels.length} value={levels.length > 1 ? done : undefined} />
          </div>
          <Button onClick={skipLevel}>Skip</Button>
          <Button onClick={stopChecking}>Stop checking</Button>
        </div>
      )}
      {stale > 0 && (
        <Notice tone="warning">
          <div className="row">
            <span className="grow">{formatCount(stale, 'level')} checked with other settings</span>
            <Button onClick={() => checkAgain((level) => isStale(level, settings))}>Check again</Button>
          </div>
        </Notice>
      )}
    </div>
  );
}

export function LevelsView(): ReactElement {
  const { levels, selectedId, scope } = useLevels();
  const selected = levels.find(({ source }) => source.id === selectedId);
  const start = (
    <>
      <div className="row">
        <Pickers />
        <Button onClick={() => checkLevels(exampleSources())}>Check the examples</Button>
      </div>
      <LevelDifficultySwitch />
    </>
  );
  return (
    <div className="levels-view">
      <Toolbar />
      {levels.length === 0 ? (
        <EmptyState icon={ListChecks} title="Can your levels be played?" action={start}>
          Drop files or a folder here: {COURSE_FORMAT_NAMES}. Each level gets a verdict, with a run that gets through or
          the place where the player is stopped.
        </EmptyState>
      ) : (
        <section className="level-list" aria-label="Verdicts">
          <Summary />
          <LevelList />
        </section>
      )}
      {selected && <LevelDetails level={selected} scope={scope} />}
    </div>
  );
}
