/** Whether every word of `search` occurs somewhere in `texts`, in any letter case. */
export function matchesWords(search: string, texts: readonly (string | number | undefined)[]): boolean {
  const haystack = texts.join('\n').toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}

const wordsOf = (text: string): string[] => text.normalize().toLowerCase().match(/\S+/g) ?? [];

/** Letter case and spacing aside. */
export function isSameText(a: string, b: string): boolean {
  return wordsOf(a).join(' ') === wordsOf(b).join(' ');
}

/**
 * For a search that chooses what is exported, where P1 must not find P10: the rows with a text that equals `search`,
 * or failing any, those that have each of its words as a whole word.
 */
export function searchExactly<Row>(search: string, rows: readonly Row[], textsOf: (row: Row) => string[]): Row[] {
  const words = wordsOf(search);
  const equal = rows.filter((row) => words.length > 0 && textsOf(row).some((text) => isSameText(text, search)));
  if (equal.length > 0) return equal;
  return rows.filter((row) => words.every((word) => textsOf(row).flatMap(wordsOf).includes(word)));
}
