import path from 'node:path';
import { Command } from 'commander';
import { toLatex } from '../../../core/analysis/latex';
import { differencesCsv, flagsCsv, scoresCsv } from '../../../core/benchmark/csv';
import { boardTables, costChart, suiteText } from '../../../core/benchmark/display';
import { type Leaderboard, leaderboardOf } from '../../../core/benchmark/leaderboard';
import { benchmarkReport } from '../../../core/benchmark/report';
import { InputError, quote } from '../../../core/input-error';
import type { RunnerContent } from '../../../core/runner/model/content';
import { SCOPES } from '../../../core/runner/oracle/verdict';
import { benchmarkDetectors } from '../../benchmark';
import { writeCsvFolder } from '../../export/csv';
import { ensureFolder, exists, onFile, readStart, saveFile } from '../../storage/files';
import { collect, resolveSettings } from '../options';
import { checkReportTarget } from '../report-file';
import { examples, formatColumns, type Terminal } from '../terminal';

interface BenchmarkOptions {
  detector?: string[];
  set?: string[];
  out?: string;
}

const PDF_NAME = 'leaderboard.pdf';
const CSV_START = 'suite,';

function boardText(board: Leaderboard): string {
  const tables = boardTables(board).map(
    ({ title, caption, columns, rows }) =>
      `${title}\n  ${caption}\n${formatColumns([columns.map(({ label }) => label), ...rows])}`,
  );
  return [suiteText(board), ...tables].join('\n\n');
}

/** The suite fixes every other setting. */
function refuseOtherSettings(assignments: readonly string[]): void {
  const other = assignments.find((text) => !/^\s*(detectors\.|generator\.timeout\s*=)/.test(text));
  if (other === undefined) return;
  throw new InputError(
    `--set: found ${quote(other)}, expected detectors.NAME.PARAM=VALUE or generator.timeout=SECONDS. The suite fixes all other settings.`,
  );
}

/** Before the run, so that a mistyped folder costs no time. Only an earlier benchmark's CSV files are replaced. */
async function prepareFolder(folder: string): Promise<void> {
  await ensureFolder(folder);
  await checkReportTarget(path.join(folder, PDF_NAME));
  for (const file of ['leaderboard', 'differences', 'flags'].map((name) => path.join(folder, `${name}.csv`))) {
    if (!(await exists(file))) continue;
    if ((await onFile('read', file, () => readStart(file, 2 * CSV_START.length))).includes(CSV_START)) continue;
    throw new InputError(`${file} exists and is not from a benchmark, so it was left as it is. Choose another folder.`);
  }
}

async function benchmark(options: BenchmarkOptions, terminal: Terminal): Promise<void> {
  const { out } = options;
  refuseOtherSettings(options.set ?? []);
  const { config, content } = await resolveSettings(options, terminal);
  if (out !== undefined) await prepareFolder(out);
  const { detectors = [] } = content as RunnerContent;
  const { run, origin } = await benchmarkDetectors(detectors, config, terminal.onProgress);
  const board = leaderboardOf(run);
  if (out !== undefined) {
    terminal.onProgress({ label: 'Writing the report', fraction: null });
    const [{ renderPdf }, { chartSvg }] = await Promise.all([import('../../report/pdf'), import('../../export/svg')]);
    await writeCsvFolder([scoresCsv(board), differencesCsv(board), flagsCsv(board, run.stretches)], out);
    for (const table of boardTables(board)) await saveFile(path.join(out, `${table.name}.tex`), toLatex(table));
    for (const scope of SCOPES) await saveFile(path.join(out, `cost-${scope}.svg`), chartSvg(costChart(board, scope)));
    await saveFile(path.join(out, PDF_NAME), await renderPdf(benchmarkReport(board, origin)));
  }
  terminal.print({ ...board, ...origin }, boardText(board));
  if (out !== undefined) terminal.note(`Wrote ${path.join(out, PDF_NAME)}, with CSV, LaTeX and SVG files beside it`);
}

export function benchmarkCommand(terminal: Terminal): Command {
  return new Command('benchmark')
    .description("score the paper's five detectors, reach and your own on a fixed suite, in about a minute")
    .option('--detector <file>', 'also score your own detector; repeatable', collect)
    .option('--set <key=value>', 'a parameter of your detector, as detectors.NAME.PARAM=VALUE; repeatable', collect)
    .option('--out <dir>', `write ${PDF_NAME} there, with CSV, LaTeX and SVG files`)
    .addHelpText(
      'after',
      examples('benchmark', 'benchmark --detector tall.py --set detectors.tall.height=3 --out results'),
    )
    .action((options: BenchmarkOptions) => benchmark(options, terminal));
}
