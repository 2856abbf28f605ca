// Items and labels made up for tests.
import { resolveConfig } from '../../../../registry/presets';
import { builtInCatalogue } from '../../../model/content';
import { PAPER_DETECTORS } from '../../../model/events';
import { countStrata } from '../item';
import { lineFrom } from '../label';

const { player } = resolveConfig('default');
const catalogue = builtInCatalogue();

export function itemAt(z, { flagged = false, oracle = 'passable', session = 'one', seen = 'whole' } = {}) {
  const trackX = [-5, 5];
  const objects = [{ id: `o${z}`, name: 'box', shape: 'box', position: [0, 1, z + 0.5], size: [1, 2, 1], yaw: 0 }];
  const ground = [{ x: trackX, z: [z - 20, z + 21] }];
  return {
    session,
    stretch: { id: `s${z}`, zStart: z, zEnd: z + 1, trackX, runUp: 20, runOut: 20, ground, objects, hasGap: false },
    theme: 'forest',
    player,
    corridorX: [-1, 1],
    flaggedBy: flagged ? ['aerial-rays'] : [],
    sight: Object.fromEntries(PAPER_DETECTORS.map((detector) => [detector, seen])),
    flags: {},
    records: flagged ? 2 : 0,
    oracle: { corridor: oracle, track: 'passable' },
  };
}

/** Stretches s100, s200 and so on, the flagged ones first. */
export function poolWith(flagged, unflagged, id = 'one', from = 1) {
  const items = Array.from({ length: flagged + unflagged }, (_, i) =>
    itemAt(100 * (from + i), { flagged: i < flagged, session: id }),
  );
  const coverage = { scannedKm: { aerial: 2, ground: 2 }, detectorKm: {} };
  return { items, population: countStrata(items), ...coverage, seed: 1, id, name: id, preset: 'default', catalogue };
}

let made = 0;

/** Each is later than the last. */
export function said(annotator, stretch, verdict, rest = {}) {
  const answer = { verdict, cause: null, note: '', seconds: 2, blind: true, tried: false };
  const subject = { kind: 'label', session: 'one', stretch, scope: 'corridor', annotator };
  made++;
  return lineFrom({ ...subject, ...answer, ...rest }, `id-${made}`, new Date(1e12 + 1000 * made).toISOString());
}

export function undoOf({ kind, session, stretch, scope, annotator, id, time }) {
  return lineFrom({ kind, session, stretch, scope, annotator, undoes: id }, `undo-${id}`, time);
}
