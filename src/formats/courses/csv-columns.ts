// The columns of a CSV course that Outrider does not read. Ignoring one that turns or scales would change the course.
import { formatNames } from '../../core/analysis/format';
import { InputError, quote, suggestion } from '../../core/input-error';
import type { UserCsv } from '../user-csv';

const ROTATION_WORD =
  /^(rot(ate|ations?)?|euler(angles?)?|quat(ernion)?|q|r(?=[xyz])|ori(ent|entation)?|angles?|heading|bearing|facing|tilt|yaw|pitch|roll|basis|matrix|transform)[xyzw]?$/;
const SCALE_WORD = /^(scal(e|ing)|scl|s(?=[xyz]))[xyz]?$/;

/** `localEulerAngles.y` has the words local, euler, angles and y. */
function wordsOf(column: string): string[] {
  return column
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter(Boolean);
}

/** Returns a warning that names the harmless ones, and refuses any other. */
export function reviewOtherColumns({ columns, otherColumns, rows }: UserCsv<string>, fileName: string): string[] {
  const ignored: string[] = [];
  for (const [i, column] of otherColumns.entries()) {
    const refuse = (advice: string): InputError =>
      new InputError(`${fileName}: found the column ${quote(column)}, which Outrider would ignore. ${advice}`);
    const cells = rows.map(({ otherCells }) => otherCells[i]).filter(Boolean);
    const isAlways = (value: number): boolean => cells.every((cell) => Number(cell.replace(',', '.')) === value);
    const words = wordsOf(column);
    // Such as "Scale X", "scalex" and "localscale".
    const matches = (word: RegExp): boolean =>
      [...words, words.join('').replace(/^(local|world|global|lossy)/, '')].some((one) => word.test(one));

    if (matches(SCALE_WORD)) {
      if (!isAlways(1)) throw refuse('Multiply width, height and depth by the scale, and remove the column.');
    } else if (matches(ROTATION_WORD)) {
      // The w of a quaternion that does not turn is 1.
      if (!isAlways(/w$/i.test(column) && !/yaw$/i.test(column) ? 1 : 0)) {
        throw refuse('Give rotations in degrees, in columns named yaw, pitch and roll, and remove it.');
      }
    } else if (column.length > 3) {
      const absent = ['shape', 'hazard'].filter((name) => name[0] === words[0]?.[0] && !columns.includes(name));
      const hint = suggestion(column.split(/\W/)[0], absent);
      if (hint) throw refuse(`Rename or remove it.${hint}`);
    }
    if (column !== '' || cells.length > 0) ignored.push(column);
  }
  return ignored.length > 0 ? [`These columns were ignored: ${formatNames(ignored.map(quote), 20)}.`] : [];
}
