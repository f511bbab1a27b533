// Levels of public games. games.json has their model-labelled figures.
import { existsSync, readFileSync } from 'node:fs';
import { sampleFolder } from '../support/samples.js';

export const gamesFolder = `${sampleFolder}/games`;
const index = `${gamesFolder}/games.json`;

/** Why they cannot be tested, or false. */
export const noGames = !existsSync(index) && `there are no games' levels in ${gamesFolder}`;
export const games = () => JSON.parse(readFileSync(index, 'utf8'));
