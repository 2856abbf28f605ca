import { prepareCheckout } from './lib/checkout.mjs';

await prepareCheckout();
