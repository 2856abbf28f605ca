import { damageWarnings } from '../labels/label-store';
import { type SourceFile, storeOf } from '../labels/sources';
import type { Terminal } from './terminal';

/** For a command whose figures use the labels of `source`. */
export async function warnOfDamagedLabels(terminal: Terminal, source: SourceFile): Promise<void> {
  for (const warning of await damageWarnings(storeOf(source))) terminal.warn(warning);
}
