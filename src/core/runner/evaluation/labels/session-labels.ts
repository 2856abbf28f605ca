// The part of a session's results that comes from its labels.
import { fields, type Table, tableOf } from '../../../analysis/table';
import type { SideFile } from '../../../session/results';
import type { RunnerHeader } from '../../model/content';
import type { GroundTruth } from '../truth/ground-truth';
import { currentDecisions, decisionsOf } from './decisions';
import { type LabelFindings, labelFindings } from './findings';
import { countStrata, itemOf, type SamplingPool } from './item';
import { LABEL_FILES, LABEL_FORMAT, LABEL_VERSION, type Label, type LabelLine, labelLineSchema } from './label';

export interface SessionLabels {
  sideFiles: SideFile[];
  /** Null until there is a label. */
  findings(): LabelFindings | null;
  tables(): Table[];
}

export function poolOf(
  { sessionId, seed }: Pick<RunnerHeader, 'sessionId' | 'seed'>,
  truth: GroundTruth,
): SamplingPool {
  const items = truth.stretches().map((finding) => itemOf(sessionId, finding, truth.questionOf(finding).approach));
  return { items, population: countStrata(items), ...truth.coverage(), seed };
}

/** The current decisions, plus any blind label that an open one replaced, since agreement still uses it. */
function labelTables(lines: readonly LabelLine[]): [labels: Table, adjudications: Table] {
  const { labels, independent, adjudications } = currentDecisions(lines);
  const [standing, blind] = [[...labels, ...adjudications], independent].map(
    (each) => new Set(each.map(({ id }) => id)),
  );
  const columns = {
    ...fields(
      'session',
      'stretch',
      'scope',
      'annotator',
      'verdict',
      'cause',
      'note',
      'time',
      'seconds',
      'blind',
      'tried',
    ),
    stands: (label: Label): boolean => standing.has(label.id),
    ...fields('kind', 'id'),
  };
  const kept = decisionsOf(lines).filter(
    (label) => label.kind === 'label' && (standing.has(label.id) || blind.has(label.id)),
  );
  return [tableOf<Label>('labels', () => kept, columns), tableOf<Label>('adjudications', () => adjudications, columns)];
}

/** Both tables in one, to hand back to a colleague. */
export function allLabelsTable(lines: readonly LabelLine[]): Table {
  const [labels, adjudications] = labelTables(lines);
  return { ...labels, rows: () => [...labels.rows(), ...adjudications.rows()] };
}

export function createSessionLabels(header: RunnerHeader, truth: GroundTruth): SessionLabels {
  // By id, since a file that has changed is read again from its start.
  const lines = new Map<string, LabelLine>();
  const take = (line: LabelLine): void => {
    if (line.session === header.sessionId) lines.set(line.id, line);
  };
  const kind = { format: LABEL_FORMAT, version: LABEL_VERSION, schema: labelLineSchema, isDerived: false, take };
  return {
    sideFiles: Object.values(LABEL_FILES).map((name) => ({ name, ...kind })),
    findings() {
      const findings = lines.size > 0 ? labelFindings(poolOf(header, truth), [...lines.values()]) : null;
      return findings?.corridor || findings?.track ? findings : null;
    },
    tables: () => labelTables([...lines.values()]),
  };
}
