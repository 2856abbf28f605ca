import type { z } from 'zod';

/** One call of the bridge. Main validates its input. Input and result are plain JSON, so both hosts carry them alike. */
export interface Call<Input = unknown, Result = unknown> {
  input: z.ZodType<Input>;
  /** Never set: it only carries the type. */
  result?: Result;
}

/** Declares a call: `takes(schema).returns<Result>()`. */
export function takes<Input>(input: z.ZodType<Input>): { returns<Result>(): Call<Input, Result> } {
  return { returns: () => ({ input }) };
}

export type InputOf<C> = C extends Call<infer Input, unknown> ? Input : never;
export type ResultOf<C> = C extends Call<unknown, infer Result> ? Result : never;
