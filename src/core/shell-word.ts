/** Quoted, if need be, so that a POSIX shell reads it as one word and expands nothing in it. */
export function shellWord(word: string): string {
  return /^[\w.,=/+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
