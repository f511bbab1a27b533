// Levels from public projects. Their licences keep them out of this one.
import { root } from './service.js';

export const sampleFolder = process.env.ARCD_SAMPLE_LEVELS ?? `${root}../shared/levels`;
