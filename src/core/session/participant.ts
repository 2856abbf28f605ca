// Who played a session, in a study with people.
import { z } from 'zod';
import type { Cell, Table } from '../analysis/table';

export const MAX_PARTICIPANT_LENGTH = 80;

/** Both are the researcher's own words. The condition may be empty. */
export const participantSchema = z.object({
  code: z.string().min(1).max(MAX_PARTICIPANT_LENGTH),
  condition: z.string().max(MAX_PARTICIPANT_LENGTH),
  /** The player saw the game alone: no flags, agents, dashboards or sliders. */
  gameOnly: z.boolean(),
});

export type Participant = z.infer<typeof participantSchema>;

/** `table` with the same values at the start of every row. */
export function withLeadingColumns(table: Table, leading: Record<string, Cell>): Table {
  return {
    name: table.name,
    columns: [...Object.keys(leading), ...table.columns],
    *rows() {
      for (const row of table.rows()) yield [...Object.values(leading), ...row];
    },
  };
}

export function participantColumns(participant: Participant | undefined): Record<string, Cell> {
  return { participant: participant?.code ?? null, condition: participant?.condition ?? null };
}
