import { ArrowDown, ArrowUp, ChevronLeft, ChevronRight } from 'lucide-react';
import type { KeyboardEvent, MouseEvent, ReactElement, ReactNode } from 'react';
import { formatNumber } from '../../core/analysis/format';
import { IconButton } from './button';
import { Definition } from './definition';
import './table.css';

export interface Column<Row, SortKey extends string = string> {
  title: string;
  definition: string;
  sortKey?: SortKey;
  numeric?: boolean;
  /** In pixels; columns without one share what is left. */
  width?: number;
  /** Left out in a narrow window, to leave room for the others. */
  optional?: boolean;
  cell(row: Row): ReactNode;
}

export interface Sort<SortKey extends string> {
  by: SortKey;
  descending: boolean;
}

interface TableProps<Row, SortKey extends string> {
  label: string;
  columns: readonly Column<Row, SortKey>[];
  rows: readonly Row[];
  keyOf(row: Row): string | number;
  selectedKey?: string | number;
  sort?: Sort<SortKey>;
  onSort?(sort: Sort<SortKey>): void;
  onOpen?(row: Row): void;
}

/** A dialog that contains the whole table does not count. */
function isOnRowControl({ target, currentTarget }: MouseEvent): boolean {
  return currentTarget.contains((target as Element).closest('button, dialog'));
}

/** The rows are one tab stop: the arrow keys move among them and Enter opens one. */
export function Table<Row, SortKey extends string>(props: TableProps<Row, SortKey>): ReactElement {
  const { label, columns, rows, keyOf, selectedKey, sort, onSort, onOpen } = props;
  const tabStop = rows.find((row) => keyOf(row) === selectedKey) ?? rows[0];
  const SortIcon = sort?.descending ? ArrowDown : ArrowUp;

  function onRowKey(event: KeyboardEvent<HTMLElement>, row: Row): void {
    if (event.target !== event.currentTarget || event.defaultPrevented) return;
    const { nextElementSibling, previousElementSibling } = event.currentTarget;
    if (event.key === 'Enter') onOpen?.(row);
    else if (event.key === 'ArrowDown') (nextElementSibling as HTMLElement | null)?.focus();
    else if (event.key === 'ArrowUp') (previousElementSibling as HTMLElement | null)?.focus();
    else return;
    event.preventDefault();
  }

  function heading({ title, definition, sortKey, numeric, width, optional }: Column<Row, SortKey>): ReactElement {
    const isSorted = sort !== undefined && sortKey === sort.by;
    const direction = sort?.descending ? 'descending' : 'ascending';
    return (
      <th
        key={title}
        data-numeric={numeric}
        data-optional={optional}
        style={{ width }}
        aria-sort={isSorted ? direction : undefined}
      >
        <Definition text={definition} aroundControl={sortKey !== undefined}>
          {sortKey ? (
            <button
              type="button"
              data-repeats
              onClick={() => onSort?.({ by: sortKey, descending: isSorted && !sort.descending })}
            >
              {title}
              {isSorted && <SortIcon />}
            </button>
          ) : (
            title
          )}
        </Definition>
      </th>
    );
  }

  return (
    <div className="table" data-inert={!onOpen}>
      <table aria-label={label}>
        <thead>
          <tr>{columns.map(heading)}</tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr
              key={keyOf(row)}
              tabIndex={row === tabStop ? 0 : -1}
              aria-current={keyOf(row) === selectedKey}
              onClick={(event) => !isOnRowControl(event) && onOpen?.(row)}
              onKeyDown={(event) => onRowKey(event, row)}
            >
              {columns.map(({ title, numeric, optional, cell }) => (
                <td key={title} data-numeric={numeric} data-optional={optional}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Rows on a page of a table that has the view to itself. */
export const PAGE_SIZE = 100;

interface PagerProps {
  offset: number;
  pageSize: number;
  total: number;
  onMove(offset: number): void;
}

export function Pager({ offset, pageSize, total, onMove }: PagerProps): ReactElement {
  const end = Math.min(offset + pageSize, total);
  return (
    <div className="pager row">
      <span className="muted">{`${formatNumber(Math.min(offset + 1, total))}–${formatNumber(end)} of ${formatNumber(total)}`}</span>
      <IconButton
        icon={ChevronLeft}
        label="Previous page"
        data-repeats
        disabled={offset === 0}
        onClick={() => onMove(Math.max(0, offset - pageSize))}
      />
      <IconButton
        icon={ChevronRight}
        label="Next page"
        data-repeats
        disabled={end >= total}
        onClick={() => onMove(end)}
      />
    </div>
  );
}
