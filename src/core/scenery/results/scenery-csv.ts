// The scenery's CSV files.
import { fields, type Table, tableOf } from '../../analysis/table';
import { ticksToSeconds } from '../../session/time';
import type { Inspector } from '../inspector/inspector';
import { summariseItems } from './summary';

export function sceneryCsvTables(inspector: Inspector): Table[] {
  const { tables, ledger, findings, areaChanges } = inspector;
  return [
    tableOf('scenery-findings', () => findings.listed, {
      ...fields('id', 'kind', 'tick', 'seconds', 'travel', 'lane', 'item'),
      objects: (finding) => finding.objects.join(' '),
      ...fields('message'),
    }),
    tableOf(
      'scenery-items',
      () => summariseItems(inspector),
      fields('name', 'copies', 'picks', 'requestedShare', 'realisedShare', 'meanInUse', 'peakInUse', 'starvedPicks'),
    ),
    tableOf('scenery-meshes', () => ledger.meshes, {
      item: ({ mesh }) => tables.items[mesh.item].name,
      mesh: ({ mesh }) => mesh.name,
      firstObject: ({ mesh }) => mesh.firstObject,
      copies: ({ mesh }) => mesh.copies,
      ...fields('placements'),
    }),
    tableOf('scenery-lanes', () => ledger.lanes.values(), {
      lane: ({ lane }) => lane.id,
      distance: ({ lane }) => lane.distance,
      width: ({ lane }) => lane.width,
      length: ({ lane }) => lane.ahead + lane.behind,
      ...fields('placements'),
    }),
    tableOf('scenery-areas', () => areaChanges, {
      ...fields('tick'),
      seconds: (change) => ticksToSeconds(change.tick),
      ...fields('travel', 'area'),
      sides: (change) => change.sides.join(' '),
      ...fields('trigger', 'secondsToShow'),
      transitionSeconds: (change) => change.seconds,
    }),
  ];
}
