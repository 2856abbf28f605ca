import { Command } from 'commander';
import { InputError, quote } from '../../../core/input-error';
import { settingsOf } from '../../../core/registry/scenarios';
import { layerConfig } from '../../../core/session/config';
import { configJson, configText } from '../../../formats/config-file';
import { YAML_FILE } from '../../../formats/user-file';
import { exists, saveFile } from '../../storage/files';
import {
  addScorerOptions,
  addSettingsOptions,
  catalogueOption,
  generatorOption,
  resolveSettings,
  type SettingsOptions,
} from '../options';
import { examples, type Terminal } from '../terminal';

async function save(options: SettingsOptions & { out?: string }, terminal: Terminal): Promise<void> {
  const { out } = options;
  if (out !== undefined && !/\.(json|ya?ml)$/i.test(out)) {
    throw new InputError(`--out: found ${quote(out)}, expected a name ending in .json, .yaml or .yml.`);
  }
  if (out !== undefined && (await exists(out))) {
    throw new InputError(`${out} already exists, and was left as it is. Choose another name.`);
  }
  const resolved = await resolveSettings(options, terminal);
  const plan = { ...resolved, config: layerConfig(resolved.config.scenario, settingsOf(resolved), [resolved.config]) };
  const text = configText(plan, out === undefined || YAML_FILE.test(out) ? 'yaml' : 'json');
  if (out !== undefined) await saveFile(out, text);
  terminal.print(configJson(plan), out === undefined ? text.trimEnd() : `Wrote ${out}`);
}

export function configCommand(terminal: Terminal): Command {
  return addScorerOptions(addSettingsOptions(new Command('config')))
    .description('print every setting in force as YAML, or save them as a config file')
    .addOption(generatorOption())
    .addOption(catalogueOption())
    .option('--out <file>', 'the file to write: .json, .yaml or .yml')
    .addHelpText(
      'after',
      examples(
        'config --preset dense --set spawner.density=80 --out study.yaml',
        'config --config study.yaml --out study.json',
        'config --generator gates.mjs',
      ),
    )
    .action((options) => save(options, terminal));
}
