// Presets and users' config files have one format: settings that override another preset or the defaults.

import { z } from 'zod';
import borderline from '../../../resources/presets/borderline.json';
import defaultPreset from '../../../resources/presets/default.json';
import dense from '../../../resources/presets/dense.json';
import faults from '../../../resources/presets/faults.json';
import level from '../../../resources/presets/level.json';
import paper from '../../../resources/presets/paper.json';
import platformer from '../../../resources/presets/platformer.json';
import platforming from '../../../resources/presets/platforming.json';
import releasedBuild from '../../../resources/presets/released-build.json';
import train from '../../../resources/presets/train.json';
import { checkFormat, InputError, parseOrExplain, quote, suggestion } from '../input-error';
import { layerConfig, type Overrides } from '../session/config';
import type { Config } from '../session/settings';
import { scenarioNamed } from './scenarios';

export const CONFIG_FORMAT = 'outrider-config';
export const CONFIG_VERSION = 1;

/** Every key but these is a setting or a group of settings. */
export const configEnvelopeSchema = z.looseObject({
  $schema: z.string().optional(),
  format: z.literal(CONFIG_FORMAT).optional(),
  version: z.literal(CONFIG_VERSION).optional(),
  description: z.string().optional(),
  preset: z.string().optional(),
});

export interface ConfigFile {
  description?: string;
  /** The preset that it builds on. */
  preset?: string;
  settings: Overrides;
}

export function parseConfigFile(json: unknown, fileName: string): ConfigFile {
  checkFormat({ format: CONFIG_FORMAT, ...(json as object) }, CONFIG_FORMAT, CONFIG_VERSION, fileName);
  const { $schema, format, version, description, preset, ...settings } = parseOrExplain(
    configEnvelopeSchema,
    json,
    fileName,
  );
  return { description, preset, settings };
}

export const PRESETS: ReadonlyMap<string, ConfigFile> = new Map(
  Object.entries({
    default: defaultPreset,
    paper,
    'released-build': releasedBuild,
    dense,
    faults,
    borderline,
    platforming,
    platformer,
    level,
    train,
  }).map(([name, json]) => [name, parseConfigFile(json, `Preset ${name}`)]),
);

function presetLayers(name: string): Overrides[] {
  const preset = PRESETS.get(name);
  if (!preset) {
    const names = [...PRESETS.keys()];
    throw new InputError(`Found preset ${quote(name)}, expected one of ${names.join(', ')}.${suggestion(name, names)}`);
  }
  return [...(preset.preset ? presetLayers(preset.preset) : []), preset.settings];
}

/** Applies the overrides to a preset, in order. */
export function resolveConfig(preset: string, ...overrides: Overrides[]): Config {
  const layers = [...presetLayers(preset), ...overrides];
  const scenario = scenarioNamed(layers.findLast((layer) => 'scenario' in layer)?.scenario ?? 'runner');
  return layerConfig(scenario.name, scenario.settings, layers);
}
