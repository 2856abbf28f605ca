/** Whether every word of `search` occurs somewhere in `texts`, in any letter case. */
export function matchesWords(search: string, texts: readonly (string | number | undefined)[]): boolean {
  const haystack = texts.join('\n').toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}

const wordsOf = (text: string): string[] => text.normalize().toLowerCase().match(/\S+/g) ?? [];

/** Ignores letter case and spacing. */
export function isSameText(a: string, b: string): boolean {
  return wordsOf(a).join(' ') === wordsOf(b).join(' ');
}

/**
 * A strict search for choosing what to export, where P1 must not find P10. Returns the rows with a text equal to
 * `search` or, if there are none, those that have each of its words as a whole word.
 */
export function searchExactly<Row>(search: string, rows: readonly Row[], textsOf: (row: Row) => string[]): Row[] {
  const words = wordsOf(search);
  const equal = rows.filter((row) => words.length > 0 && textsOf(row).some((text) => isSameText(text, search)));
  if (equal.length > 0) return equal;
  return rows.filter((row) => words.every((word) => textsOf(row).flatMap(wordsOf).includes(word)));
}
