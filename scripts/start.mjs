// `npm start -- ARGS`: the checkout's `outrider ARGS`.
import { prepareCheckout } from './lib/checkout.mjs';

await prepareCheckout();
// npm runs scripts in the package's folder, but the user's paths are relative to where they typed the command.
if (process.env.npm_lifecycle_event === 'start' && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
await import('../bin/outrider.js');
