// Definitions of the oracle's terms and the scoreboard's figures, for hover text and reports.
import type { Definition } from '../../analysis/figure';
import { defineCount, defineShare } from '../../analysis/figure';
import { isPaperRow } from '../evaluation/truth/scoreboard';
import { AGENTS, type Agent } from '../model/events';
import type { Scope } from '../oracle/verdict';

export const TRUTH_DEFINITIONS = {
  stretches: defineCount(
    'Stretches',
    'Runs of obstacles and gaps in the ground that lie less than 20 m apart, those still ahead of the player included. A detector flags a stretch if it flags a segment that overlaps it; a navmesh record belongs to the stretch at or next after the path’s end.',
  ),
  verdicts: defineCount(
    'Verdicts',
    'The oracle judges each stretch as it was generated. Passable: recorded key presses carry the real player through. Impassable: a search that over-estimates the player’s reach finds no way. Undecided: neither was shown. Pending: not judged yet.',
  ),
  scopes: defineCount(
    'Scopes',
    'Corridor: the whole body must stay in the scanned corridor, which is what the scans claim to judge. Track: the player may use the track’s whole width.',
  ),
  precision: defineShare('Precision', 'Flagged stretches that are blocked ÷ flagged stretches: TP ÷ (TP + FP).'),
  recall: defineShare('Recall', 'Blocked stretches that were flagged ÷ blocked stretches: TP ÷ (TP + FN).'),
  falsePositiveRate: defineShare(
    'False-positive rate',
    'Passable stretches that were flagged ÷ passable stretches: FP ÷ (FP + TN).',
  ),
  falseAlarmShare: defineShare(
    'False-alarm share',
    'Flagged stretches that are passable ÷ flagged stretches: FP ÷ (TP + FP).',
  ),
  falseAlarmsPerKm: {
    label: 'False alarms per km',
    unit: '',
    decimals: 2,
    text: 'Passable stretches that were flagged ÷ kilometres that the agent scanned.',
  },
  apart: defineCount(
    'Counted apart',
    'Stretches left out of every rate. Undecided: the truth is not known. After removal: an object was removed before the detector saw it. Unseen: the detector was off, or had not finished the stretch. For an added detector, no agent had reached it or the answer is missing.',
  ),
  blame: defineCount(
    'Prefabs to blame',
    'A prefab is blamed for a true blockage if it stands within the player’s reach in an impassable stretch, and for a false alarm if a record names it in a passable one. It counts once for each stretch, and several may share a stretch.',
  ),
  policies: defineCount(
    'Removal policies',
    'Blockages are judged in the corridor, on the stretches that the player reached. Each is judged again without the objects that were removed before the player arrived.',
  ),
} satisfies Record<string, Definition>;

/** A short column heading and its explanation. */
export const OUTCOME_TEXTS = {
  truePositives: ['TP', 'True positives: flagged, and blocked.'],
  falsePositives: ['FP', 'False positives: flagged, but passable.'],
  falseNegatives: ['FN', 'False negatives: blocked, but not flagged.'],
  trueNegatives: ['TN', 'True negatives: passable, and not flagged.'],
  undecided: ['Undecided', 'Stretches whose truth is not known, or not yet. They are left out of the rates.'],
  afterRemoval: [
    'After removal',
    'Stretches seen only once an object in view had been removed. They are left out of the rates.',
  ],
  unseen: [
    'Unseen',
    'Stretches that the detector had not finished, or all of them if it was off. For an added detector, those that no agent had reached or whose answer is missing. They are left out of the rates.',
  ],
} as const;

export const POLICY_TEXTS = {
  objectsRemoved: ['Objects removed', 'Objects that the aerial agent destroyed under this policy.'],
  removedNeedlessly: [
    'Needlessly',
    'Of the objects removed, those from stretches whose corridor was passable as generated.',
  ],
  stretches: ['Stretches reached', 'Stretches that the player reached.'],
  trueBlockages: ['True blockages', 'Of those, the ones whose corridor was impassable as generated.'],
  opened: ['Opened', 'True blockages that were passable after the removals.'],
  reachedPlayer: ['Reached the player', 'True blockages that were still impassable when the player came.'],
  undecided: ['Undecided', 'True blockages with no verdict on what was left after the removals.'],
  closed: ['Closed', 'Passable stretches that the removals made impassable, as when a stepping stone is taken.'],
} as const;

export const SCOPE_LABELS: Record<Scope, string> = { corridor: 'Corridor', track: 'Track' };

export function scoredLabel(row: string): string {
  return row === 'any' ? 'any detector' : AGENTS.includes(row as Agent) ? `${row} agent` : row;
}

/** The agent whose colour a scoreboard's row takes. */
export function agentOfRow(row: string): Agent | undefined {
  return isPaperRow(row) ? AGENTS.find((agent) => row.startsWith(agent)) : undefined;
}

/** Says what the unions leave out, given a scoreboard's rows. Empty if they leave out nothing. */
export function unionCaveats(rows: readonly string[]): string[] {
  const others = rows.filter((row) => !isPaperRow(row));
  if (others.length === 0) return [];
  return [`“Any detector” and “every detector” mean the paper’s five. Scored separately: ${others.join(', ')}.`];
}
