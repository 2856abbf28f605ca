// The settings that levels are checked with: those of the Run view.

import { useMemo } from 'react';
import { create } from 'zustand';
import type { FileOptions } from '../../bridge/calls/levels';
import { resolveConfig } from '../../core/registry/presets';
import type { ScorerChoice } from '../../core/runner/evaluation/truth/answers/answer-store';
import { type Catalogue, withLevelMeshes } from '../../core/runner/model/catalogue';
import { builtInCatalogue, type RunnerContent } from '../../core/runner/model/content';
import type { Course } from '../../core/runner/model/course';
import type { RunnerConfig } from '../../core/runner/model/settings';
import { isSameJson } from '../../core/same-json';
import type { Overrides } from '../../core/session/config';
import { useDraft } from '../stores/draft';

/** Settings that start like this have no bearing on a level. */
const UNUSED = ['generator.params.', 'spawner.', 'scenery.', 'player.driver'];

export interface LevelSettings {
  preset: string;
  overrides: Overrides;
  catalogue: Catalogue;
  options: FileOptions;
  scorers: ScorerChoice;
}

export const useFileOptions = create<FileOptions>(() => ({}));

let fallbackCatalogue: Catalogue | undefined;

/** While the Run view is set up for the train, which has no levels, they are the runner's defaults. */
export function settingsInForce(
  { plan, overrides } = useDraft.getState(),
  options = useFileOptions.getState(),
): LevelSettings {
  if (plan.config.scenario !== 'runner') {
    fallbackCatalogue ??= builtInCatalogue();
    return { preset: 'default', overrides: {}, catalogue: fallbackCatalogue, options, scorers: {} };
  }
  const used = Object.entries(overrides).filter(([key]) => !UNUSED.some((start) => key.startsWith(start)));
  const { catalogue, detectors, metrics } = plan.content as RunnerContent;
  return {
    preset: plan.preset,
    overrides: Object.fromEntries(used.sort()),
    catalogue: withLevelMeshes(catalogue),
    options,
    scorers: { detectors, metrics },
  };
}

export function useLevelSettings(): LevelSettings {
  const [draft, options] = [useDraft(), useFileOptions()];
  return useMemo(() => settingsInForce(draft, options), [draft, options]);
}

export function isSameSettings(a: LevelSettings, b: LevelSettings): boolean {
  const plain = ({ preset, overrides, options, scorers }: LevelSettings): unknown => [
    preset,
    overrides,
    options.forward,
    options.legend,
    scorers.detectors,
    scorers.metrics,
  ];
  return a.catalogue.themes === b.catalogue.themes && isSameJson(plain(a), plain(b));
}

/** A course may suggest a preset, which then takes the place of the default one. */
export function configFor(course: Course, settings: LevelSettings): { preset: string; config: RunnerConfig } {
  const preset = settings.preset === 'default' ? (course.preset ?? 'default') : settings.preset;
  return { preset, config: resolveConfig(preset, settings.overrides) as RunnerConfig };
}
