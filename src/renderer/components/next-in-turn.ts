/** The choice after `current`, and after the last the first again. */
export function nextInTurn<T>(choices: readonly T[], current: T): T {
  return choices[(choices.indexOf(current) + 1) % choices.length];
}
