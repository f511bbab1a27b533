// Locates the sample levels from public projects. Their licences do not allow them in this
// repository, so they are kept outside it.
import { root } from './service.js';

/** The folder of the sample levels. It may not exist, and tests that need it then skip. */
export const sampleFolder = process.env.ARCD_SAMPLE_LEVELS ?? `${root}../shared/levels`;
