// Imported first by the page and by each worker: zod's probe for `new Function` breaks the content security policy.
import { z } from 'zod';

z.config({ jitless: true });
