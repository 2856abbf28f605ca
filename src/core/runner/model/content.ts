// What a runner session is made of. It is kept in the log's header, so a log needs no other file.

import { z } from 'zod';
import catalogueFile from '../../../../resources/catalogue.json';
import { parseOrExplain } from '../../input-error';
import { builtInTables } from '../../scenery/read-tables';
import { tablesSchema } from '../../scenery/scenery-tables';
import type { SessionHeader } from '../../session/header';
import type { SimulationContext } from '../../session/scenario';
import { type Catalogue, catalogueSchema } from './catalogue';
import { type Course, courseSchema, courseTrack, type TrackExtent } from './course';
import type { RunnerEvent } from './events';
import {
  type PlugInInfo,
  type PlugInKind,
  plugInInfoSchema,
  type ScorerInfo,
  type ScorerKind,
  scorerInfoSchema,
} from './plug-in-info';
import type { RunnerConfig } from './settings';

export const runnerContentSchema = z.object({
  catalogue: catalogueSchema,
  scenery: tablesSchema,
  source: z.discriminatedUnion('kind', [
    /** The built-in generator that `terrain.generator` names. */
    z.object({ kind: z.literal('spawner') }),
    z.object({ kind: z.literal('course'), course: courseSchema }),
    z.object({ kind: z.literal('generator'), generator: plugInInfoSchema }),
  ]),
  /** Those that the user asked for, beside the paper's five. */
  detectors: z.array(scorerInfoSchema).optional(),
  metrics: z.array(scorerInfoSchema).optional(),
});

export type RunnerContent = z.infer<typeof runnerContentSchema>;
export type RunnerHeader = SessionHeader<RunnerConfig, RunnerContent>;
export type RunnerContext = SimulationContext<RunnerConfig, RunnerContent, RunnerEvent>;

export function builtInCatalogue(): Catalogue {
  return parseOrExplain(catalogueSchema, catalogueFile, 'The built-in catalogue');
}

/** The built-in catalogue, on a course if one is given and otherwise with the spawner. */
export function runnerContent(course?: Course): RunnerContent {
  return {
    catalogue: builtInCatalogue(),
    scenery: builtInTables('runner'),
    source: course ? { kind: 'course', course } : { kind: 'spawner' },
  };
}

/** How far the track reaches, across and along. An endless track ends at Infinity. */
export function trackExtent({ config, content: { source } }: RunnerHeader): TrackExtent {
  return source.kind === 'course' ? courseTrack(source.course) : { x: config.terrain.xRange, z: [0, Infinity] };
}

export function usesSpawner({ config, content }: Pick<RunnerHeader, 'config' | 'content'>): boolean {
  return content.source.kind === 'spawner' && config.terrain.generator === 'spawner';
}

/** The user's generator, if `content` is a runner's that has one. */
export function generatorIn(content: unknown): PlugInInfo | null {
  const source = (content as Partial<RunnerContent> | null)?.source;
  return source?.kind === 'generator' ? source.generator : null;
}

/** The detectors, then the metrics. */
export function scorersIn(content: unknown): { kind: ScorerKind; info: ScorerInfo }[] {
  const { detectors = [], metrics = [] } = (content ?? {}) as Partial<RunnerContent>;
  return [
    ...detectors.map((info) => ({ kind: 'detector' as const, info })),
    ...metrics.map((info) => ({ kind: 'metric' as const, info })),
  ];
}

/** The generator, detectors and metrics that come from users' files. */
export function plugInsIn(content: unknown): { kind: PlugInKind; info: PlugInInfo }[] {
  const generator = generatorIn(content);
  return [
    ...(generator ? [{ kind: 'generator' as const, info: generator }] : []),
    ...scorersIn(content).flatMap(({ kind, info }) => (info.sha256 ? { kind, info: info as PlugInInfo } : [])),
  ];
}

export const BUILT_IN_NAMES = { spawner: 'Spawner', platforming: 'Platforming' };

/** Without a config, as for a sweep whose cells may differ, a built-in generator is not named. */
export function describeSource({ source }: RunnerContent, config?: RunnerConfig): string {
  if (source.kind === 'spawner') return config ? BUILT_IN_NAMES[config.terrain.generator] : 'Built-in generator';
  return source.kind === 'course' ? `Course “${source.course.name}”` : `Generator “${source.generator.name}”`;
}

/** With the files that it came from. */
export function describeContent(content: RunnerContent, config?: RunnerConfig): string {
  const generator = generatorIn(content);
  const code = generator ? ` (${generator.file}, SHA-256 ${generator.sha256.slice(0, 12)}…)` : '';
  return `${describeSource(content, config)}${code}${content.catalogue.file ? `, prefabs of ${content.catalogue.file}` : ''}`;
}
