// The subcommands of `labels` that list, undo and make changes to stored labels.
import { Command } from 'commander';
import type { LabelEdit, WrittenLabels } from '../../../bridge/calls/labels';
import { editSentence } from '../../../bridge/label-text';
import { formatCount } from '../../../core/analysis/format';
import { InputError, quote } from '../../../core/input-error';
import { MAX_NAME_LENGTH } from '../../../core/runner/evaluation/labels/label';
import { editLabels, listChanges } from '../../labels/changes';
import { holdersOf, readCopies } from '../../labels/copies';
import { findSources } from '../../labels/sources';
import { examples, formatColumns, type Terminal } from '../terminal';

function subcommand(name: string, description: string, example: string): Command {
  return new Command(name)
    .description(description)
    .argument('<paths...>', 'label sets, sessions, or folders that contain sessions')
    .addHelpText('after', examples(`labels ${name} ${example}`));
}

function nameOption(text: string): string {
  const name = text.trim();
  if (name !== '' && name.length <= MAX_NAME_LENGTH) return name;
  throw new InputError(`Found the name ${quote(text)}, expected 1 to ${MAX_NAME_LENGTH} characters.`);
}

/** Prints the result of anything that appends labels. */
export function printWritten(terminal: Terminal, result: WrittenLabels, lines: string[], verb = 'Added'): void {
  for (const warning of result.warnings) terminal.warn(warning);
  terminal.print(result, [...lines, ...result.files.map((file) => `${verb} to ${file}`)].join('\n'));
}

export function labelChangeCommands(terminal: Terminal): Command[] {
  async function edit(paths: string[], request: LabelEdit): Promise<void> {
    const edited = await editLabels(await holdersOf(await findSources(paths), true), request);
    printWritten(terminal, edited, [editSentence(edited)]);
  }

  async function history(paths: string[]): Promise<void> {
    const holders = await holdersOf(await findSources(paths), true);
    const { lines } = await readCopies(holders);
    const changes = listChanges(lines.filter((line) => holders.some((holder) => holder.holds(line))));
    const rows = changes.map(({ id, time, title, labels, undone }) => [
      id,
      time,
      title,
      formatCount(labels, 'label'),
      undone ? 'undone' : '',
    ]);
    terminal.print(
      { changes },
      rows.length > 0 ? formatColumns(rows) : 'No import, renaming or withdrawal is recorded.',
    );
  }

  return [
    subcommand('history', 'list the imports, renamings and withdrawals, newest first', 'study.json').action(history),
    subcommand('undo', 'undo an import, a renaming or a withdrawal', 'study.json --change 5d41402a')
      .option('--change <id>', 'as "labels history" lists it (default: the latest that is not undone)')
      .action((paths: string[], { change }: { change?: string }) =>
        edit(paths, { action: 'undo', change: change ?? null }),
      ),
    subcommand('rename', 'rename an annotator, or join two names of one person', 'study.json --from Anne --to Ann')
      .requiredOption('--from <name>', 'the name as it is stored', nameOption)
      .requiredOption('--to <name>', 'the right name', nameOption)
      .action((paths: string[], { from, to }: { from: string; to: string }) =>
        edit(paths, { action: 'rename', from, to }),
      ),
    subcommand('withdraw', "exclude an annotator's labels from every figure", 'study.json --annotator Ben')
      .requiredOption('--annotator <name>', 'whose labels and adjudications to withdraw', nameOption)
      .action((paths: string[], { annotator }: { annotator: string }) =>
        edit(paths, { action: 'withdraw', annotator }),
      ),
  ];
}
