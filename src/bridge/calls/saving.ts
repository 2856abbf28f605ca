import { z } from 'zod';
import { takes } from '../call';
import { keySchema } from './library';

/** Electron saves where its dialog says. The browser host offers a download, which the client starts. */
export type Saved =
  | { outcome: 'saved'; fileName: string; path: string; key: string }
  | { outcome: 'download'; fileName: string; url: string }
  | { outcome: 'cancelled' };

/** A session that is still running is saved as far as its log has been written. */
export const SAVING_CALLS = {
  savePdf: takes(z.strictObject({ key: keySchema })).returns<Saved>(),
  /** `key` identifies a label set. */
  saveSetPdf: takes(z.strictObject({ key: keySchema })).returns<Saved>(),
  /** Every table, as one zip of CSV files. */
  exportCsv: takes(z.strictObject({ key: keySchema })).returns<Saved>(),
};
