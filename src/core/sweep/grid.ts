// A plan laid out as cells and runs.

import { randomStream, shuffled } from '../math/random';
import { resolveConfig } from '../registry/presets';
import { scenarioNamed } from '../registry/scenarios';
import { valueText } from '../session/config';
import type { SessionPlan } from '../session/header';
import type { SweepPlan } from './plan';

/** The key of the axis that a plan's conditions make. */
export const CONDITION = 'condition';

export interface Axis {
  key: string;
  values: unknown[];
}

export interface GridCell {
  /** From 1. */
  number: number;
  /** By the key of each axis. */
  values: Record<string, unknown>;
}

export interface SweepRun {
  cell: GridCell;
  seed: number;
}

/** The conditions, if there are any, then each varied key. */
export function axesOf({ conditions, vary }: SweepPlan): Axis[] {
  const varied = Object.entries(vary).map(([key, values]) => ({ key, values }));
  return conditions.length > 0 ? [{ key: CONDITION, values: conditions.map(({ name }) => name) }, ...varied] : varied;
}

/** Every way to take one value from each axis; the last axis changes fastest. */
export function combinations(axes: readonly Axis[]): GridCell['values'][] {
  return axes.reduce<GridCell['values'][]>(
    (earlier, { key, values }) => earlier.flatMap((taken) => values.map((value) => ({ ...taken, [key]: value }))),
    [{}],
  );
}

export function cellsOf(plan: SweepPlan): GridCell[] {
  return combinations(axesOf(plan)).map((values, i) => ({ number: i + 1, values }));
}

/** Seed by seed, so that a sweep which is stopped early has something for every cell. */
export function runsOf(plan: SweepPlan): SweepRun[] {
  const cells = cellsOf(plan);
  return Array.from({ length: plan.seeds }, (_, i) => cells.map((cell) => ({ cell, seed: i + 1 }))).flat();
}

/** Names a run's folder: `cell-003-seed-0007`. */
export function runName({ cell, seed }: SweepRun): string {
  return `cell-${String(cell.number).padStart(3, '0')}-seed-${String(seed).padStart(4, '0')}`;
}

/** `agents off, spawner.density=25`; empty where nothing is varied. */
export function describeValues(values: GridCell['values']): string {
  return Object.entries(values)
    .map(([key, value]) => (key === CONDITION ? valueText(value) : `${key}=${valueText(value)}`))
    .join(', ');
}

/** A generator's parameter goes by the name that its author gave it. */
export function shortKeys(text: string): string {
  return text.replaceAll('generator.params.', '');
}

/** The preset, then the plan's settings, the condition's, and the cell's own. */
export function cellSettings(plan: SweepPlan, { values }: GridCell): Pick<SessionPlan, 'preset' | 'config'> {
  const { [CONDITION]: name, preset: variedPreset, ...varied } = values;
  const condition = plan.conditions.find((candidate) => candidate.name === name);
  const preset = variedPreset === undefined ? (condition?.preset ?? plan.preset) : valueText(variedPreset);
  return { preset, config: resolveConfig(preset, plan.settings, condition?.settings ?? {}, varied) };
}

export function firstCell(plan: SweepPlan): GridCell {
  return { number: 1, values: Object.fromEntries(axesOf(plan).map(({ key, values }) => [key, values[0]])) };
}

/** The scenario's name, which is the same in every cell of a checked plan. */
export function scenarioOf(plan: SweepPlan): string {
  return cellSettings(plan, firstCell(plan)).config.scenario;
}

export function contentOf(plan: SweepPlan): unknown {
  return plan.content ?? scenarioNamed(scenarioOf(plan)).defaultContent();
}

export function isCourseSweep({ content }: SweepPlan): boolean {
  return (content as { source?: { kind: string } } | null)?.source?.kind === 'course';
}

/** The plan of one run's session. With the same settings, `outrider run` gives the same digest. */
export function sessionOf(plan: SweepPlan, { cell, seed }: SweepRun): SessionPlan {
  const limits = { distance: plan.distance, duration: plan.duration };
  return { ...cellSettings(plan, cell), content: contentOf(plan), seed, limits };
}

/**
 * The order of a rendered sweep: seed by seed, with the cells shuffled anew for each seed. A machine that warms up
 * or slows down then favours no cell. Resuming, or adding seeds, keeps the order of what is left.
 */
export function playingOrder(plan: SweepPlan, missing: readonly SweepRun[]): SweepRun[] {
  const names = new Set(missing.map(runName));
  const cells = cellsOf(plan);
  return Array.from({ length: plan.seeds }, (_, i) => i + 1)
    .flatMap((seed) => shuffled(randomStream(seed, 'playing-order'), cells).map((cell) => ({ cell, seed })))
    .filter((run) => names.has(runName(run)));
}
