// The service that served this page.
import { createClient } from '../client.js';

export const arcd = createClient(new URL('..', import.meta.url));
