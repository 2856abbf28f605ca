/** A number as people type it, such as `.5`, `05`, `+1`, `−2` or `1e3`. NaN for any other text, and for infinity. */
export function parseNumber(text: string): number {
  const value = text.trim() === '' ? Number.NaN : Number(text.replace('−', '-'));
  return Number.isFinite(value) ? value : Number.NaN;
}
