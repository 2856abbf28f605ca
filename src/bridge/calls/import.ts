import { z } from 'zod';
import { LABEL_FILES } from '../../core/runner/evaluation/labels/label';
import { ANALYSIS_FILE } from '../../core/runner/evaluation/truth/analysis-line';
import { ANSWERS_FILE } from '../../core/runner/evaluation/truth/answers/answer-line';
import { pathWithin } from '../../formats/folder';
import { takes } from '../call';
import type { SessionKey } from './library';

/** The files of a session's folder that an import copies. The rest can be rebuilt. */
export const SESSION_FILES = {
  log: 'session.jsonl',
  notes: 'notes.json',
  analysis: ANALYSIS_FILE,
  answers: ANSWERS_FILE,
  ...LABEL_FILES,
} as const;

/** An import also copies everything in this subfolder. */
export const MODELS_FOLDER = 'models';

const uploadId = z.uuid();
const NAMES: string[] = Object.values(SESSION_FILES);
const fileSchema = z
  .string()
  .refine(
    (file) => NAMES.includes(file) || (file.startsWith(`${MODELS_FOLDER}/`) && pathWithin(file) === file),
    "expected one of a session's files",
  );

/** The page uploads the files' bytes, so that it never names a path. `importSession` drives these calls. */
export const IMPORT_CALLS = {
  beginImport: takes(z.null()).returns<{ uploadId: string }>(),
  uploadPiece: takes(
    z.strictObject({ uploadId, file: fileSchema, offset: z.int().nonnegative(), base64: z.base64() }),
  ).returns<null>(),
  /** Reads the whole log, and adds it only if it is valid. `logName` is used in error messages. */
  finishImport: takes(z.strictObject({ uploadId, logName: z.string() })).returns<{ key: SessionKey }>(),
  abandonImport: takes(z.strictObject({ uploadId })).returns<null>(),
};
