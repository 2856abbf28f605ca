/** The smallest axis step from 1, 2, 5, 10, 20, 50… that covers 0 to `top` in at most `maxSteps` steps. */
export function niceStep(top: number, maxSteps: number): number {
  for (let decade = 1; ; decade *= 10) {
    const step = [decade, 2 * decade, 5 * decade].find((size) => top / size <= maxSteps);
    if (step) return step;
  }
}
