import type { ScenarioReport } from '../../../session/results';
import type { RunnerContent } from '../../model/content';

/** The options of `outrider run` that name the user's own files. */
export function contentOptions({ source, catalogue }: RunnerContent): ScenarioReport['options'] {
  const options: ScenarioReport['options'] = [];
  if (source.kind === 'course') {
    const note = `FILE is the file of the course “${source.course.name}”. The log’s first line holds its ground and obstacles.`;
    options.push({ flag: '--course', value: 'FILE', note });
  }
  if (source.kind === 'generator') {
    const { file, sha256 } = source.generator;
    const note = `The code of ${file} had the SHA-256 ${sha256}. The log holds all that it returned, so replay and verify do not need it.`;
    options.push({ flag: '--generator', value: file, note });
  }
  if (catalogue.file) {
    options.push({
      flag: '--catalogue',
      value: catalogue.file,
      note: `The log’s first line holds the shapes of ${catalogue.file}.`,
    });
  }
  return options;
}
