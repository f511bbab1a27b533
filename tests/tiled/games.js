// Locates the sample levels of public games. games.json has their model-labelled expected values.
import { existsSync, readFileSync } from 'node:fs';
import { sampleFolder } from '../support/samples.js';

export const gamesFolder = `${sampleFolder}/games`;
const indexPath = `${gamesFolder}/games.json`;

/** The reason to skip tests that need these levels, or false if the levels are present. */
export const noGames = !existsSync(indexPath) && `there are no games' levels in ${gamesFolder}`;

/** Returns the entries of games.json, one for each level. */
export const games = () => JSON.parse(readFileSync(indexPath, 'utf8'));
