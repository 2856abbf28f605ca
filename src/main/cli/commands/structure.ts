import { Command } from 'commander';
import { formatCount, formatNumber } from '../../../core/analysis/format';
import { InputError, quote } from '../../../core/input-error';
import { type Structure, structureOf } from '../../../core/runner/evaluation/structure';
import type { RunnerConfig } from '../../../core/runner/model/settings';
import { addSettingsOptions, resolveSettings, type SettingsOptions } from '../options';
import { examples, formatColumns, type Terminal } from '../terminal';

function structureText(structure: Structure): string {
  const samples = structure.expectationSamples;
  const method = samples === null ? 'exact' : `the mean of ${formatCount(samples, 'sampled tile')}`;
  const spawner = [
    ['Cells across the track', formatNumber(structure.cells)],
    ['Cells that can hold an object', formatNumber(structure.candidateCells)],
    ['Most objects on a tile', formatNumber(structure.maxObjectsPerTile)],
    ['Saturation density', `${formatNumber(structure.saturationDensity, 1)}%`],
    ['Requested objects per tile', formatNumber(structure.requestedObjectsPerTile)],
    ['Expected objects per tile', `${formatNumber(structure.expectedObjectsPerTile, 4)} (${method})`],
  ];
  const scanner = [
    ['Rows per segment', formatNumber(structure.rowsPerSegment)],
    ['Rays per row', formatNumber(structure.raysPerRow)],
    ['Most rays per segment', formatNumber(structure.maxRaysPerSegment)],
    ['Rays on a clear segment, if exhaustive', formatNumber(structure.raysPerClearSegment)],
    ['Segments per tile', formatNumber(structure.segmentsPerTile)],
  ];
  const agents = [
    ['Aerial agent inside the baked window', structure.aerialInsideWindow ? 'yes' : 'no'],
    ['Ground agent inside the baked window', structure.groundInsideWindow ? 'yes' : 'no'],
  ];
  return Object.entries({ Spawner: spawner, Scanner: scanner, Agents: agents })
    .map(([title, rows]) => `${title}\n${formatColumns(rows)}`)
    .join('\n\n');
}

export function structureCommand(terminal: Terminal): Command {
  return addSettingsOptions(new Command('structure'))
    .description('show the figures that the settings determine, without running a session')
    .addHelpText('after', examples('structure', 'structure --preset released-build --set spawner.density=50 --json'))
    .action(async (options: SettingsOptions) => {
      const { config } = await resolveSettings(options, terminal);
      if (config.scenario !== 'runner') {
        throw new InputError(
          `Found scenario ${quote(config.scenario)}, expected runner: only it has a spawner and a scanner.`,
        );
      }
      const structure = structureOf(config as RunnerConfig);
      terminal.print(structure, structureText(structure));
    });
}
