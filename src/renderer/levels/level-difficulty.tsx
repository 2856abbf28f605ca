// The picked level's difficulty curve.
import { type ReactElement, useMemo } from 'react';
import { courseTrack } from '../../core/runner/model/course';
import { buildShapeLibrary } from '../../core/runner/model/shapes';
import { questionAbout } from '../../core/runner/oracle/question';
import type { LevelResult } from '../../core/runner/report/checked-level';
import { difficultyCurve } from '../../core/runner/report/difficulty-curve';
import { difficultyRows, difficultyView, routeView } from '../../core/runner/report/difficulty-views';
import type { DifficultySource } from '../difficulty/difficulty-dialog';
import { DifficultyPanel } from '../difficulty/difficulty-panel';

function sourceOf({ check: { stretches }, config, catalogue }: LevelResult): DifficultySource {
  const all = stretches.map(({ stretch }) => stretch);
  return {
    difficulty: () => difficultyView(null, stretches),
    route(id) {
      const index = all.findIndex((stretch) => stretch.id === id);
      const shapes = buildShapeLibrary(catalogue);
      const question = questionAbout(all[index], config, shapes, (later) => all[all.indexOf(later) - 1]);
      return routeView(stretches[index], question, catalogue);
    },
  };
}

export function LevelDifficulty({ result }: { result: LevelResult }): ReactElement {
  const source = useMemo(() => sourceOf(result), [result]);
  const chart = useMemo(
    () => difficultyCurve(difficultyRows(result.check.stretches), courseTrack(result.course).z),
    [result],
  );
  return <DifficultyPanel chart={chart} source={source} />;
}
