// notes.json: the name and notes that a user gave a session. The log itself is never edited.
import { z } from 'zod';
import { SESSION_FILES } from '../../bridge/calls/import';
import { type Notes, notesSchema } from '../../bridge/calls/library';
import { checkFormat, parseOrExplain } from '../../core/input-error';
import { exists, readUserJson, saveFile } from './files';
import { besideLog } from './session-folder';

const NOTES_FORMAT = 'outrider-notes';
const NOTES_VERSION = 1;

export const NO_NOTES: Notes = { name: '', notes: '' };

export const notesFileSchema = z.object({
  format: z.literal(NOTES_FORMAT),
  version: z.literal(NOTES_VERSION),
  ...notesSchema.shape,
});

export async function readNotes(log: string): Promise<Notes> {
  const file = besideLog(log, SESSION_FILES.notes);
  if (!(await exists(file))) return NO_NOTES;
  const json = await readUserJson(file);
  checkFormat(json, NOTES_FORMAT, NOTES_VERSION, file);
  const { name, notes } = parseOrExplain(notesFileSchema, json, file);
  return { name, notes };
}

export async function writeNotes(log: string, { name, notes }: Notes): Promise<void> {
  // Refuses to replace a file that it cannot read, which may be someone else's or from a newer Outrider.
  await readNotes(log);
  const text = `${JSON.stringify({ format: NOTES_FORMAT, version: NOTES_VERSION, name, notes }, null, 2)}\n`;
  await saveFile(besideLog(log, SESSION_FILES.notes), text, { flush: true });
}
