import { type Bridge, connectBridge } from '../bridge/client/bridge';

let connected: Bridge | undefined;

/** The page's one connection to main. */
export function bridge(): Bridge {
  connected ??= connectBridge();
  return connected;
}
