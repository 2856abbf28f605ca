export { prepareCheckout as default } from '../../scripts/lib/checkout.mjs';
