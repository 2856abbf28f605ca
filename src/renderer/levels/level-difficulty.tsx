// The picked level's difficulty curve, and the switch for it.
import { type ReactElement, useMemo } from 'react';
import { courseTrack } from '../../core/runner/model/course';
import { buildShapeLibrary } from '../../core/runner/model/shapes';
import { questionAbout } from '../../core/runner/oracle/question';
import type { LevelResult } from '../../core/runner/report/checked-level';
import { difficultyCurve } from '../../core/runner/report/difficulty-curve';
import { difficultyRows, difficultyView, routeView } from '../../core/runner/report/difficulty-views';
import type { DifficultySource } from '../difficulty/difficulty-dialog';
import { DifficultyPanel } from '../difficulty/difficulty-panel';
import { DIFFICULTY_SETTING, DifficultySwitch } from '../difficulty/difficulty-switch';
import { changeSetting, choosePreset, useDraft } from '../stores/draft';
import { isOccupied, useRun } from '../stores/run';
import { useLevelSettings } from './settings';
import { checkAgain } from './store';

export function LevelDifficultySwitch(): ReactElement {
  const { preset, overrides } = useLevelSettings();
  const isLocked = useRun(isOccupied);

  function onChange(isOn: boolean): void {
    if (useDraft.getState().plan.config.scenario !== 'runner') choosePreset(preset);
    changeSetting(DIFFICULTY_SETTING, isOn);
    checkAgain(({ result, isQueued }) => isQueued || result !== null);
  }

  return (
    <div className="row">
      <DifficultySwitch checked={overrides[DIFFICULTY_SETTING] === true} disabled={isLocked} onChange={onChange} />
    </div>
  );
}

function sourceOf({ check: { stretches }, config, catalogue }: LevelResult): DifficultySource {
  const all = stretches.map(({ stretch }) => stretch);
  return {
    difficulty: () => difficultyView(null, stretches),
    route(id) {
      const index = all.findIndex((stretch) => stretch.id === id);
      const shapes = buildShapeLibrary(catalogue);
      const question = questionAbout(all[index], config, shapes, (later) => all[all.indexOf(later) - 1]);
      return routeView({ ...stretches[index], theme: catalogue.themes[0].name }, question, catalogue);
    },
  };
}

export function LevelDifficulty({ result }: { result: LevelResult }): ReactElement {
  const source = useMemo(() => sourceOf(result), [result]);
  const chart = useMemo(
    () => difficultyCurve(difficultyRows(result.check.stretches), courseTrack(result.course).z),
    [result],
  );
  return <DifficultyPanel chart={chart} source={source} area="difficulty" />;
}
