// Matches the rows of a CSV file of flags to the stretches of stored sessions.
import { createHash } from 'node:crypto';
import path from 'node:path';
import { formatCount, formatNames } from '../../core/analysis/format';
import { groupBy } from '../../core/group-by';
import { InputError, quote } from '../../core/input-error';
import { type AnswerLine, answerLine, type Scorer } from '../../core/runner/evaluation/truth/answers/answer-line';
import { SCOPES, type Scope } from '../../core/runner/oracle/verdict';
import { type FlagRow, readFlagsCsv } from '../../formats/flags-csv';

/** A file for the wrong session has a problem in every row. */
const MAX_LISTED = 500;

export interface FlagsFile {
  name: string;
  bytes: Uint8Array;
}

export interface FlaggedSession {
  log: string;
  sessionId: string;
  seed: number;
  /** Only for a sweep's run. */
  cell?: number;
  /** Where each stretch ends, by its id. */
  stretches: Map<string, number>;
}

export interface ImportedFlags {
  /** By log. */
  lines: Map<string, AnswerLine[]>;
  /** They name the stretches that have no row, and the rows that repeat another. */
  warnings: string[];
}

interface Placed {
  row: FlagRow;
  session: FlaggedSession;
  scope: Scope;
  value: boolean | number;
}

const folderOf = ({ log }: FlaggedSession): string => path.dirname(path.resolve(log));

/** Returns a message if the row names no single session, or no stretch of it. */
function sessionOf(row: FlagRow, sessions: readonly FlaggedSession[]): FlaggedSession | string {
  const isNamed = (one: FlaggedSession): boolean =>
    row.session === '' ||
    [one.sessionId, path.basename(folderOf(one))].includes(row.session) ||
    path.resolve(row.session) === folderOf(one);
  const [found, ...others] = sessions.filter(
    (one) =>
      (row.seed ?? one.seed) === one.seed &&
      (row.cell === null || one.cell === undefined || row.cell === one.cell) &&
      isNamed(one),
  );
  const given = Object.entries({ session: row.session || null, cell: row.cell, seed: row.seed }).filter(
    ([, value]) => value !== null,
  );
  if (!found)
    return `found ${given.map(([key, value]) => `${key} ${quote(value)}`).join(', ')}, expected one of the sessions being scored`;
  if (others.length > 0)
    return `it fits ${others.length + 1} sessions. Add a column named session, or for a sweep the columns cell and seed`;
  return found.stretches.has(row.stretch)
    ? found
    : `found stretch ${quote(row.stretch)}, expected a stretch of ${path.dirname(found.log)}`;
}

function missingWarnings(detector: string, session: FlaggedSession, given: readonly Placed[]): string[] {
  const [corridor, track] = SCOPES.map((scope) => {
    const answered = new Set(given.filter((one) => one.scope === scope).map(({ row }) => row.stretch));
    return formatNames(
      [...session.stretches.keys()].filter((id) => !answered.has(id)),
      MAX_LISTED,
    );
  });
  const lists = corridor === track ? { 'either scope': track } : { 'the corridor': corridor, 'the track': track };
  return Object.entries(lists).flatMap(([scope, ids]) =>
    ids ? `${path.dirname(session.log)}: ${detector} has no answer in ${scope} for ${ids}. They count as unseen.` : [],
  );
}

/** The hash covers the answers alone, so saving the file in another way does not make a new version. */
function scorerOf(name: string, file: string, placed: readonly Placed[]): Scorer {
  const answers = placed.map(({ session, row, scope, value }) =>
    [session.sessionId, row.stretch, scope, Number(value)].join(' '),
  );
  const hash = createHash('sha256').update(answers.sort().join('\n')).digest('hex');
  return {
    kind: 'detector',
    name,
    file: path.basename(file),
    hash,
    params: {},
    unit: '',
    imported: true,
    help: `Flags that were worked out elsewhere, and read from ${path.basename(file)}.`,
  };
}

/** Throws an InputError that lists every bad row. Nothing is written. */
export function importFlags({ name: file, bytes }: FlagsFile, sessions: readonly FlaggedSession[]): ImportedFlags {
  const [problems, warnings]: string[][] = [[], []];
  const placed = new Map<string, Placed>();
  for (const row of readFlagsCsv(bytes, file, path.parse(file).name, problems)) {
    const session = sessionOf(row, sessions);
    if (typeof session === 'string') {
      problems.push(`${row.place}: ${session}.`);
      continue;
    }
    for (const [scope, value] of row.values) {
      const key = JSON.stringify([row.detector, session.log, row.stretch, scope]);
      const earlier = placed.get(key);
      const repeat = `${row.place}: ${row.stretch} is also in ${earlier?.row.place.slice(file.length + 2)}`;
      if (!earlier) placed.set(key, { row, session, scope, value });
      else if (Number(earlier.value) === Number(value))
        warnings.push(`${repeat}, with the same answer. It counts once.`);
      else problems.push(`${repeat}, with another answer.`);
    }
  }
  const listed = [...new Set(problems)];
  if (listed.length > 0) {
    const more = listed.length > MAX_LISTED ? [`and ${listed.length - MAX_LISTED} more`] : [];
    throw new InputError(
      [
        `${file} has ${formatCount(listed.length, 'problem')}, so nothing was stored:`,
        ...listed.slice(0, MAX_LISTED),
        ...more,
      ].join('\n  '),
    );
  }
  if (placed.size === 0) throw new InputError(`${file}: found no answer, expected true, false or a score in each row.`);

  const lines = new Map(sessions.map(({ log }): [string, AnswerLine[]] => [log, []]));
  for (const [detector, all] of groupBy([...placed.values()], ({ row }) => row.detector)) {
    const [scorer, bySession] = [scorerOf(detector, file, all), groupBy(all, ({ session }) => session)];
    const givesScores = all.some(({ value }) => !Number.isInteger(Number(value)));
    for (const session of sessions) {
      const given = bySession.get(session) ?? [];
      warnings.push(...missingWarnings(detector, session, given));
      const answers = given.map(({ row: { stretch }, scope, value }) => ({
        stretch,
        zEnd: session.stretches.get(stretch) as number,
        scope,
        value: givesScores ? Number(value) : Boolean(value),
        cost: null,
      }));
      lines.get(session.log)?.push(answerLine(session.sessionId, scorer, answers));
    }
  }
  return { lines, warnings: [...new Set(warnings)] };
}
