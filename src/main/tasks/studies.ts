import { createHash } from 'node:crypto';
import { appendFile, writeFile } from 'node:fs/promises';
import type { Comparison, Coverage } from '../../bridge/calls/studies';
import type { OnProgress } from '../../bridge/wire';
import { measureDifferences, settingDifferences } from '../../core/comparison/differences';
import { overlaidHistograms, type Sample } from '../../core/comparison/histograms';
import { InputError } from '../../core/input-error';
import { DIFFICULTY_CAVEAT } from '../../core/runner/difficulty/result';
import { tileMeasuresWith } from '../../core/runner/evaluation/truth/answers/metrics';
import type { RunnerHeader } from '../../core/runner/model/content';
import { DIFFICULTY_TILE_MEASURES } from '../../core/runner/report/difficulty-tiles';
import { type ExpressiveRange, expressiveRange } from '../../core/runner/report/expressive-range';
import { outcomesTable } from '../../core/runner/report/outcomes';
import { listScorers, mergeScorers, scorerOrigin } from '../../core/runner/report/scorer-views';
import { canonicalJson } from '../../core/session/digest';
import { measuresFor } from '../../core/sweep/measures';
import { scorerMeasures } from '../../core/sweep/scorers';
import { reduceAndAnalyse } from '../analysis';
import { hasDifficulty, type LoadedSubject, readSubject, type SubjectLocation } from '../experiments/subjects';
import { BYTE_ORDER_MARK, csvChunks } from '../export/csv';

function factsOf({
  header,
  summaries,
  changes,
  scorers,
}: LoadedSubject): Parameters<typeof settingDifferences>[0][number] {
  const { preset, config, limits, participant, content, seed, hardware, display } = header;
  return {
    preset,
    seeds: summaries.length > 1 ? `${summaries.length} of ${seed} to ${summaries.at(-1)?.seed}` : seed,
    limits,
    participant,
    // A course, a generator or a catalogue is too large to show, yet a difference in one must not pass unseen.
    content: `#${createHash('sha256').update(canonicalJson(content)).digest('hex').slice(0, 6)}`,
    config,
    // A name alone does not show that two sides were scored by the same code.
    scorers:
      scorers &&
      Object.fromEntries(
        listScorers(scorers).map((one) => [
          `${one.kind} ${one.name}`,
          scorerOrigin({ ...one, hash: one.hash.slice(0, 16) }),
        ]),
      ),
    // The last value of each setting that was changed.
    whileRunning: changes.length > 0 ? Object.fromEntries(changes.map(({ key, value }) => [key, value])) : null,
    // These explain a difference in timings.
    cpu: hardware.cpu,
    graphics: display && `${display.width} × ${display.height}, ${display.quality}, ${display.renderer ?? 'no WebGL'}`,
  };
}

function sampleOf({ tileSet, timings }: LoadedSubject): Sample {
  return { tiles: tileSet?.tiles.map((tile) => tile.measures) ?? [], timings };
}

export const STUDY_TASKS = {
  async compare(sources: Record<'a' | 'b', SubjectLocation>, onProgress: OnProgress): Promise<Comparison> {
    const [a, b] = [await readSubject(sources.a, onProgress), await readSubject(sources.b, onProgress)];
    const [ofA, ofB] = [a, b].map(({ header }) => measuresFor(header.scenario, header.display !== null));
    const shared = ofA.filter(({ key }) => ofB.some((measure) => measure.key === key));
    const scorers = mergeScorers(a.scorers, b.scorers);
    return {
      settings: settingDifferences([factsOf(a), factsOf(b)]),
      differences: measureDifferences([...shared, ...scorerMeasures(null, scorers)], [a.summaries, b.summaries]),
      histograms: overlaidHistograms(
        [sampleOf(a), sampleOf(b)],
        [...tileMeasuresWith(scorers?.metrics), ...DIFFICULTY_TILE_MEASURES],
      ),
      coverage: [a.coverage, b.coverage],
      warnings: [
        ...a.warnings.map((text) => `A: ${text}`),
        ...b.warnings.map((text) => `B: ${text}`),
        ...([a, b].some(({ summaries }) => hasDifficulty(summaries[0])) ? [DIFFICULTY_CAVEAT] : []),
      ],
    };
  },

  async expressiveRange(
    { source, x, y }: { source: SubjectLocation; x: string; y: string },
    onProgress: OnProgress,
  ): Promise<ExpressiveRange & Coverage & { warnings: string[] }> {
    const { header, tileSet, coverage, warnings } = await readSubject(source, onProgress);
    if (!tileSet) throw new InputError(`Found a ${header.scenario} session, expected a runner one, which has tiles.`);
    const showsDifficulty = DIFFICULTY_TILE_MEASURES.some(({ name }) => name === x || name === y);
    return {
      ...expressiveRange(tileSet, x, y),
      ...coverage,
      warnings: [...warnings, ...(showsDifficulty ? [DIFFICULTY_CAVEAT] : [])],
    };
  },

  /** One session is in memory at a time. */
  async writeOutcomes({ logs, file }: { logs: string[]; file: string }, onProgress: OnProgress): Promise<void> {
    for (const [i, log] of logs.entries()) {
      onProgress({ label: `Reading session ${i + 1} of ${logs.length}`, fraction: i / logs.length });
      const { header, results } = await reduceAndAnalyse(log);
      if (header.scenario !== 'runner') {
        throw new InputError(`${log}: found a ${header.scenario} session, expected a runner one.`);
      }
      const text = [...csvChunks(outcomesTable(header as RunnerHeader, results))].join('');
      if (i === 0) await writeFile(file, BYTE_ORDER_MARK + text);
      else await appendFile(file, text.slice(text.indexOf('\n') + 1));
    }
  },
};
