/** Whether every word of `search` occurs somewhere in `texts`, in any letter case. */
export function matchesWords(search: string, texts: readonly (string | number | undefined)[]): boolean {
  const haystack = texts.join('\n').toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}
