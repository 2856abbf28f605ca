import { Command } from 'commander';
import { formatNumber } from '../../../core/analysis/format';
import type { RunnerConfig } from '../../../core/runner/settings';
import { structureOf } from '../../../core/runner/structure';
import { addSettingsOptions, resolveSettings, type SettingsOptions } from '../options';
import { examples, formatColumns, type Terminal } from '../terminal';

function structureText(structure: ReturnType<typeof structureOf>): string {
  const spawner = [
    ['Cells across the track', formatNumber(structure.cells)],
    ['Cells that can hold an object', formatNumber(structure.candidateCells)],
    ['Most objects on a tile', formatNumber(structure.maxObjectsPerTile)],
    ['Saturation density', formatNumber(structure.saturationDensity, 1)],
    ['Expected objects per tile', formatNumber(structure.expectedObjectsPerTile, 4)],
  ];
  const scanner = [
    ['Rows per segment', formatNumber(structure.rowsPerSegment)],
    ['Rays per row', formatNumber(structure.raysPerRow)],
    ['Most rays per segment', formatNumber(structure.maxRaysPerSegment)],
    ['Segments per tile', formatNumber(structure.segmentsPerTile)],
  ];
  return `Spawner\n${formatColumns(spawner)}\n\nScanner\n${formatColumns(scanner)}`;
}

export function structureCommand(terminal: Terminal): Command {
  return addSettingsOptions(new Command('structure'))
    .description('show what follows from the settings alone, without running them')
    .addHelpText('after', examples('structure', 'structure --preset released-build --set spawner.density=50 --json'))
    .action(async (options: SettingsOptions) => {
      const { config } = await resolveSettings(options, terminal);
      const structure = structureOf(config as RunnerConfig);
      terminal.print(structure, structureText(structure));
    });
}
