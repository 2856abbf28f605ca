import path from 'node:path';
import { recordSession } from '../src/main/headless';
import { type Benchmark, fastestMs } from './benchmark';
import { benchHeader } from './sessions';

export const benchmark: Benchmark = {
  title: 'The cost of the oracle',
  async run({ quick, scratch }) {
    const distance = quick ? 1000 : 20_000;
    let runs = 0;
    const session = (enabled: boolean) => () =>
      recordSession(
        benchHeader('default', { 'oracle.enabled': enabled, 'scenery.enabled': false }, { distance }),
        path.join(scratch, String(runs++)),
      );
    const [withOracle, without] = await fastestMs(quick ? 1 : 3, session(true), session(false));
    return [
      {
        what: 'A default session with the oracle ÷ without it',
        value: withOracle / without,
        unit: '×',
        atMost: 3,
        basis: `${distance} m, no scenery: ${Math.round(withOracle)} ms ÷ ${Math.round(without)} ms`,
      },
    ];
  },
};
