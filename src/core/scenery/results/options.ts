import type { ScenarioReport } from '../../session/results/report';
import { BUILT_IN } from '../read-tables';
import type { Tables } from '../tables';

/** What `outrider run` needs in order to use these tables again. */
export function sceneryOptions({ name }: Tables): ScenarioReport['options'] {
  if (name === BUILT_IN) return [];
  return [
    { flag: '--scenery', value: name, note: "The scenery's tables are also kept whole in the log's first line." },
  ];
}
