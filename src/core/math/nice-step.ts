/** The least of 1, 2, 5, 10, 20, 50 and so on that reaches `top` from 0 in at most `most` steps. */
export function niceStep(top: number, most: number): number {
  for (let decade = 1; ; decade *= 10) {
    const step = [decade, 2 * decade, 5 * decade].find((size) => top / size <= most);
    if (step) return step;
  }
}
