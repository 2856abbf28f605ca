import path from 'node:path';
import { Command, Option } from 'commander';
import type { ImportedLabels } from '../../../bridge/calls/labels';
import { importSentence, OUTCOME_NAMES } from '../../../bridge/label-text';
import { formatCount, formatNumber } from '../../../core/analysis/format';
import { InputError } from '../../../core/input-error';
import { countStrata } from '../../../core/runner/evaluation/labels/item';
import { DEFAULT_DRAW, type DrawRequest } from '../../../core/runner/evaluation/labels/label-set';
import { SCOPES, type Scope } from '../../../core/runner/oracle/verdict';
import { MAX_SEED } from '../../../core/session/header';
import { holderOf, holdersOf, readCopies, sharesSession, writeCopies } from '../../labels/copies';
import { drawLabelSet, writeLabelSet } from '../../labels/draw';
import { importLabels } from '../../labels/import';
import { findSources } from '../../labels/sources';
import { readUserBytes } from '../../storage/files';
import { collect, wholeNumberOption } from '../options';
import { examples, type Terminal } from '../terminal';
import { labelChangeCommands, printWritten } from './label-changes';

const MAX_SAMPLE = 100_000;

export function scopeOption(description: string): Option {
  return new Option('--scope <scope>', description).choices(SCOPES);
}

function drawCommand(terminal: Terminal): Command {
  const size = (flag: string): ((text: string) => number) => wholeNumberOption(flag, 0, MAX_SAMPLE);
  return new Command('draw')
    .description('draw a sample of stretches into one file that a colleague can label')
    .argument('<sessions...>', "sessions, or folders that contain sessions, such as a sweep's")
    .requiredOption('--out <file>', 'the label set to write; another file of that name is never replaced')
    .option('--flagged <n>', 'the most flagged stretches to draw', size('--flagged'), DEFAULT_DRAW.flagged)
    .option('--unflagged <n>', 'the most unflagged stretches to draw', size('--unflagged'), DEFAULT_DRAW.unflagged)
    .addOption(scopeOption('the scope that annotators judge').default(DEFAULT_DRAW.scope))
    .option('--seed <n>', 'the seed of the draw', wholeNumberOption('--seed', 0, MAX_SEED), DEFAULT_DRAW.seed)
    .addHelpText(
      'after',
      examples(
        'labels draw runs/a runs/b --out study.json',
        'labels draw my-sweep --flagged 150 --unflagged 50 --out study.json',
      ),
    )
    .action(async (paths: string[], { out, ...request }: DrawRequest & { out: string }) => {
      const sources = await findSources(paths);
      const other = sources.find(({ kind }) => kind !== 'session');
      if (other) throw new InputError(`${other.file} is not a session, so nothing can be drawn from it.`);
      const { set, duplicates } = await drawLabelSet(
        sources.map(({ file }) => file),
        request,
        terminal.onProgress,
      );
      await writeLabelSet(out, set);
      const own = await holderOf({ kind: 'set', file: out });
      const origins = (await holdersOf(sources, false)).filter((session) => sharesSession(own, session));
      const { warnings } = await writeCopies(await readCopies([own, ...origins]), []);
      for (const warning of warnings) terminal.warn(warning);
      const { population, scope, items, sessions } = set;
      const drawn = countStrata(items);
      const [flagged, unflagged] = (['flagged', 'unflagged'] as const).map(
        (stratum) => `${formatNumber(drawn[stratum])} of ${formatNumber(population[stratum])} ${stratum}`,
      );
      terminal.print(
        {
          file: path.resolve(out),
          scope,
          items: items.length,
          sessions: sessions.length,
          drawn,
          population,
          duplicates,
        },
        `Wrote ${out}: ${flagged} and ${unflagged} stretches from ${formatCount(sessions.length, 'session')}, for the ${scope}.${duplicates > 0 ? ` Skipped ${formatCount(duplicates, 'duplicate')}.` : ''}`,
      );
    });
}

/** New labels are listed only in a dry run, or when there is more to say than the verdict. */
function rowLines({ rows, dryRun }: ImportedLabels): string[] {
  return rows
    .filter(({ outcome, reason }) => dryRun || outcome !== 'added' || reason.includes('. '))
    .map(
      ({ place, annotator, stretch, outcome, reason }) =>
        `  ${place} (${annotator}, ${stretch}): ${OUTCOME_NAMES[outcome]}: ${reason}.`,
    );
}

function importCommand(terminal: Terminal): Command {
  return new Command('import')
    .description("import colleagues' labels: all of them, or none if any is refused")
    .argument('<files...>', 'labels as JSON Lines or CSV')
    .requiredOption('--into <path>', 'a label set, a session, or a folder that contains sessions; repeatable', collect)
    .addOption(scopeOption("for rows that name none (default: the label set's, or else corridor)"))
    .option('--dry-run', 'say what the import would do, and write nothing')
    .addHelpText(
      'after',
      examples(
        'labels import ann.jsonl ben.csv --into study.json --into my-sweep',
        'labels import sheet.csv --into runs/baseline --scope track',
      ),
    )
    .action(async (names: string[], { into, scope, dryRun }: { into: string[]; scope?: Scope; dryRun?: boolean }) => {
      const files = await Promise.all(names.map(async (name) => ({ name, bytes: await readUserBytes(name) })));
      const targets = await findSources(into);
      const sets = targets.filter(({ kind }) => kind === 'set');
      // A sweep's sessions share stretch ids, so when a set is given, rows without a session are looked up in it alone.
      const homes = sets.length > 0 && targets.length - sets.length > 1 ? sets : targets;
      const imported = await importLabels({ files, targets, homes, scope: scope ?? null, dryRun }, terminal.onProgress);
      const lines = [importSentence(imported), ...rowLines(imported)];
      if (imported.change) lines.push(`To undo it: outrider labels undo PATH --change ${imported.change}`);
      printWritten(terminal, imported, lines, dryRun ? 'Would add' : 'Added');
    });
}

export function labelsCommand(terminal: Terminal): Command {
  const subcommands = [drawCommand(terminal), importCommand(terminal), ...labelChangeCommands(terminal)];
  const labels = new Command('labels').description('draw a label set; import labels, or correct them');
  for (const subcommand of subcommands) labels.addCommand(subcommand);
  return labels
    .action(() => {
      throw new InputError(
        `Found no subcommand, expected one of ${subcommands.map((each) => each.name()).join(', ')}.`,
      );
    })
    .addHelpText(
      'after',
      examples('labels draw my-sweep --out study.json', 'labels import ann.jsonl --into study.json'),
    );
}
