// A compact table of numbers, at eight bytes each, for millions of rows.

export interface NumberRows<Column extends string> {
  /** A value for each column, in their order. */
  push(...values: number[]): void;
  rows(): Iterable<Record<Column, number>>;
}

const PAGE_ROWS = 2048;

export function createNumberRows<const Column extends string>(columns: readonly Column[]): NumberRows<Column> {
  const pageSize = PAGE_ROWS * columns.length;
  const pages: Float64Array[] = [];
  let used = pageSize;
  return {
    push(...values) {
      if (used === pageSize) {
        pages.push(new Float64Array(pageSize));
        used = 0;
      }
      const page = pages[pages.length - 1];
      for (let i = 0; i < columns.length; i++) page[used++] = values[i];
    },
    *rows() {
      for (const page of pages) {
        for (let at = 0; at < (page === pages.at(-1) ? used : pageSize); ) {
          const row = {} as Record<Column, number>;
          for (const column of columns) row[column] = page[at++];
          yield row;
        }
      }
    },
  };
}
