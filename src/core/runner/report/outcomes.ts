// outcomes.csv: a session's stretches, each with who played, on what track, and how the session ended.
import type { Table } from '../../analysis/table';
import { participantColumns, withLeadingColumns } from '../../session/participant';
import type { Results } from '../../session/results';
import type { RunnerHeader } from '../model/content';

export function outcomesTable(header: RunnerHeader, results: Results): Table {
  const { participant, sessionId, startedAt, preset, seed } = header;
  const { source } = header.content;
  const { status, endReason, distance, seconds } = results.progress;
  const stretches = results.tables().find(({ name }) => name === 'stretches') as Table;
  const table = withLeadingColumns(stretches, {
    ...participantColumns(participant),
    sessionId,
    startedAt,
    preset,
    seed,
  });
  // These come last, so that the earlier columns keep their places. `track` is the oracle's verdict.
  const ending = {
    trackKind: source.kind,
    trackName:
      source.kind === 'spawner'
        ? header.config.terrain.generator
        : source.kind === 'course'
          ? source.course.name
          : source.generator.name,
    status,
    endReason,
    sessionDistance: distance,
    sessionSeconds: seconds,
    liveChanges: results.changes.length,
  };
  return {
    name: 'outcomes',
    columns: [...table.columns, ...Object.keys(ending)],
    *rows() {
      for (const row of table.rows()) yield [...row, ...Object.values(ending)];
    },
  };
}
