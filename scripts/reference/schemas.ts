// JSON Schemas of the file formats, from the schemas that validate them.

import { z } from 'zod';
import { configEnvelopeSchema, PRESETS } from '../../src/core/registry/presets';
import { SCENARIOS } from '../../src/core/registry/scenarios';
import { labelLineSchema } from '../../src/core/runner/evaluation/labels/label';
import { labelSetSchema } from '../../src/core/runner/evaluation/labels/label-set';
import { analysisLineSchema } from '../../src/core/runner/evaluation/truth/analysis-line';
import { answerLineSchema } from '../../src/core/runner/evaluation/truth/answers/answer-line';
import { courseFileSchema } from '../../src/core/runner/model/course';
import { sceneryFileSchema } from '../../src/core/scenery/scenery-tables';
import { headerSchema } from '../../src/core/session/header';
import { eventKindsOf } from '../../src/core/session/log';
import type { Scenario } from '../../src/core/session/scenario';
import { listSettings, type Setting } from '../../src/core/session/settings';
import { planFileSchema } from '../../src/core/sweep/plan';
import { tuningSchema } from '../../src/core/tuning/record';
import { catalogueFileSchema } from '../../src/formats/catalogue-file';
import { notesFileSchema } from '../../src/main/storage/notes';

function shapeOf(settings: Iterable<[string, Setting]>): z.ZodRawShape {
  return Object.fromEntries(
    [...settings].map(([key, setting]) => [
      key,
      setting.schema.optional().meta({ description: setting.help, default: setting.default }),
    ]),
  );
}

function groupsOf({ settings }: Scenario): z.ZodRawShape {
  return Object.fromEntries(
    Object.entries(settings).map(([name, group]) => [name, z.strictObject(shapeOf(Object.entries(group))).optional()]),
  );
}

/** A setting may be given in its group or under its dotted key. */
function configFileOf(scenario: Scenario): z.ZodType {
  return z.strictObject({
    ...configEnvelopeSchema.shape,
    preset: z.enum([...PRESETS.keys()]).optional(),
    scenario: z.literal(scenario.name).optional(),
    ...groupsOf(scenario),
    ...shapeOf(listSettings(scenario.settings)),
  });
}

function headerOf(scenario: Scenario): z.ZodType {
  const name = z.literal(scenario.name);
  const config = z.strictObject({ scenario: name, ...groupsOf(scenario) });
  return headerSchema.extend({ scenario: name, config, content: scenario.contentSchema });
}

function eventsOf(scenario: Scenario): z.ZodType[] {
  return [...eventKindsOf(scenario)].map(([type, { role, schema }]) =>
    schema.meta({ title: type, description: `Role: ${role}.` }),
  );
}

const FORMATS: Record<string, [title: string, schema: z.ZodType]> = {
  'session-header': ['Line 1 of session.jsonl', z.union(SCENARIOS.map(headerOf))],
  'session-event': ['Any later line of session.jsonl', z.union(SCENARIOS.flatMap(eventsOf))],
  analysis: ['A line of analysis.jsonl', analysisLineSchema],
  answers: ['A line of answers.jsonl', answerLineSchema],
  notes: ["A session's name and notes", notesFileSchema],
  label: ['Any line of labels.jsonl or adjudications.jsonl', labelLineSchema],
  'label-set': ['An Outrider label set', labelSetSchema],
  course: ['An Outrider course', courseFileSchema],
  config: ['An Outrider config file', z.union(SCENARIOS.map(configFileOf))],
  scenery: ['Outrider scenery tables', sceneryFileSchema],
  plan: ["A sweep's plan", planFileSchema],
  tuning: ["A tuning's goal, trials and outcome", tuningSchema],
  catalogue: ['An Outrider prefab catalogue', catalogueFileSchema],
};

/** The text of each, by file name. */
export function jsonSchemas(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(FORMATS).map(([name, [title, schema]]) => [
      `${name}.schema.json`,
      `${JSON.stringify({ title, ...z.toJSONSchema(schema, { io: 'input' }) }, null, 2)}\n`,
    ]),
  );
}
