/** Null is an undefined value, and an empty cell in a CSV file. */
export type Cell = string | number | boolean | null;

/** Data for export. Rows are made on demand, since there may be millions. */
export interface Table {
  /** The file's name, without its extension. */
  name: string;
  columns: string[];
  rows(): Iterable<Cell[]>;
}

/** How each column, by its name, is read from an item. */
export type Columns<Item> = Record<string, (item: Item) => Cell>;

/** A table with a row for each item, and a column for each function. */
export function tableOf<Item>(name: string, items: () => Iterable<Item>, columns: Columns<Item>): Table {
  const readers = Object.values(columns);
  return {
    name,
    columns: Object.keys(columns),
    *rows() {
      for (const item of items()) yield readers.map((read) => read(item));
    },
  };
}

/** Columns that copy an item's fields of the same names. */
export function fields<const Name extends string>(...names: Name[]): Record<Name, (item: Record<Name, Cell>) => Cell> {
  const entries = names.map((name) => [name, (item: Record<Name, Cell>): Cell => item[name]]);
  return Object.fromEntries(entries);
}
