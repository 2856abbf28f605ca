/** The values that were used last, by key. */
export interface Recent<Value> {
  /** Counts as a use. */
  get(key: string): Value | undefined;
  set(key: string, value: Value): void;
  drop(key: string): void;
}

/** Keeps at most `most`, dropping the one that has been idle longest. `onDrop` is told of each that goes. */
export function keepRecent<Value>(most: number, onDrop?: (value: Value) => void): Recent<Value> {
  const values = new Map<string, Value>();

  function drop(key: string): void {
    const value = values.get(key);
    values.delete(key);
    if (value !== undefined) onDrop?.(value);
  }

  function set(key: string, value: Value): void {
    // A Map keeps the order in which its keys were added.
    values.delete(key);
    values.set(key, value);
    if (values.size > most) drop([...values.keys()][0]);
  }

  return {
    get(key) {
      const value = values.get(key);
      if (value !== undefined) set(key, value);
      return value;
    },
    set,
    drop,
  };
}
