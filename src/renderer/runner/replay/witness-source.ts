// The stretches near a position, fetched a block of track at a time.
import type { SessionKey } from '../../../bridge/calls/library';
import type { WitnessedStretch } from '../../../core/runner/report/witness-run';
import { bridge } from '../../host';
import { attempt } from '../../stores/toasts';

/** In metres. Each block is fetched together with its two neighbours. */
const BLOCK = 250;
const BLOCKS_KEPT = 8;

/** The function returns null while they are on their way, and `onArrival` is called when they are in. */
export function createWitnessSource(
  key: SessionKey,
  onArrival: () => void,
): (z: number) => readonly WitnessedStretch[] | null {
  const blocks = new Map<number, WitnessedStretch[]>();
  let isFetching = false;

  async function fetchBlock(block: number): Promise<void> {
    isFetching = true;
    // A block that fails stays empty, so that the failure is reported once.
    let stretches: WitnessedStretch[] = [];
    await attempt(async () => {
      stretches = await bridge().call('listWitnesses', { key, from: (block - 1) * BLOCK, to: (block + 2) * BLOCK });
    });
    blocks.set(block, stretches);
    for (const old of [...blocks.keys()].slice(0, -BLOCKS_KEPT)) blocks.delete(old);
    isFetching = false;
    onArrival();
  }

  return (z) => {
    const block = Math.floor(z / BLOCK);
    const missing = [block, block + 1].find((wanted) => !blocks.has(wanted));
    if (missing !== undefined && !isFetching) void fetchBlock(missing);
    return blocks.get(block) ?? null;
  };
}
