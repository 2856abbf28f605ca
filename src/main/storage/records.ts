// JSON Lines that people may have edited, such as labels: any encoding is read, and each bad line is named.
import { z } from 'zod';
import { checkFormat, InputError, parseOrExplain, quote } from '../../core/input-error';
import type { SideFile } from '../../core/session/results';
import { decodeText } from '../../formats/user-file';
import { tryJson } from './lines';

type RecordFormat<Line> = Pick<SideFile<Line>, 'format' | 'version' | 'schema'>;

export interface Placed<Line> {
  line: Line;
  /** Its file and line, for messages. */
  place: string;
}

/** The length without an incomplete last line, which a killed writer or a typing mistake can leave. */
export function intactLength(bytes: Buffer): number {
  const lastStart = bytes.lastIndexOf('\n') + 1;
  const tail = bytes.toString('utf8', lastStart);
  // A power cut can leave zeros in place of what was being written; UTF-16 has them throughout.
  const isTorn = /^(\{|\0+$)/.test(tail) && !bytes.subarray(0, lastStart).includes(0) && tryJson(tail) === undefined;
  return isTorn ? lastStart : bytes.length;
}

/** A union's own error would only say that nothing matches, so the option with the fewest issues explains a bad line. */
function nearestOption<Line>(schema: z.ZodType<Line>, json: unknown): z.ZodType<Line> {
  if (!(schema instanceof z.ZodUnion)) return schema;
  const issues = (option: z.ZodType): number => option.safeParse(json).error?.issues.length ?? 0;
  return (schema.options as z.ZodType<Line>[]).toSorted((a, b) => issues(a) - issues(b))[0];
}

function parseRecord<Line>(text: string, place: string, { format, version, schema }: RecordFormat<Line>): Line {
  const json = tryJson(text.trim());
  if (json === undefined) throw new InputError(`${place}: found ${quote(text)}, expected one JSON value.`);
  checkFormat(json, format, version, place);
  return schema.safeParse(json).data ?? parseOrExplain(nearestOption(schema, json), json, place);
}

/** An unfinished last line is left out. Any other bad line gives a message in `problems`. */
export function readRecords<Line>(
  bytes: Buffer,
  name: string,
  format: RecordFormat<Line>,
): { lines: Placed<Line>[]; problems: string[] } {
  const lines: Placed<Line>[] = [];
  const problems: string[] = [];
  const texts = decodeText(bytes.subarray(0, intactLength(bytes)), name).split('\n');
  for (const [index, text] of texts.entries()) {
    const place = `${name}, line ${index + 1}`;
    try {
      if (text.trim() !== '') lines.push({ place, line: parseRecord(text, place, format) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(error.message);
    }
  }
  return { lines, problems };
}
