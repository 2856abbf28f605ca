// Opens the detectors and metrics that `--detector` and `--metric` name.

import { InputError, quote, suggestion } from '../../core/input-error';
import { BUILT_IN_DETECTORS, builtInDetector, builtInInfo } from '../../core/runner/detectors/built-in';
import type { RunnerContent } from '../../core/runner/model/content';
import type { ScorerInfo, ScorerKind } from '../../core/runner/model/plug-in-info';
import { refuseSharedNames } from '../../core/runner/model/plug-in-settings';
import { openPlugIn } from './registry';

export interface ScorerFiles {
  /** Files, or the names of built-in detectors. */
  detector?: string[];
  metric?: string[];
}

async function openScorer(kind: ScorerKind, file: string, timeoutSeconds?: number): Promise<ScorerInfo> {
  if (kind === 'metric' || /[./\\]/.test(file)) return openPlugIn(kind, file, timeoutSeconds);
  const builtIn = builtInDetector(file);
  if (builtIn) return builtInInfo(builtIn);
  const names = BUILT_IN_DETECTORS.map(({ name }) => name);
  throw new InputError(
    `--detector: found ${quote(file)}, expected a plug-in's file, or ${names.join(' or ')}.${suggestion(file, names)}`,
  );
}

/** A kind that was not given has no key, so the result can be spread over earlier content. */
export async function openScorers(
  files: ScorerFiles,
  timeoutSeconds?: number,
): Promise<Pick<RunnerContent, 'detectors' | 'metrics'>> {
  const scorers: Pick<RunnerContent, 'detectors' | 'metrics'> = {};
  for (const kind of ['detector', 'metric'] as const) {
    for (const file of files[kind] ?? []) {
      scorers[`${kind}s`] = [...(scorers[`${kind}s`] ?? []), await openScorer(kind, file, timeoutSeconds)];
    }
  }
  refuseSharedNames(scorers);
  return scorers;
}
