// Builds /reach requests for the levels of real games, with each game's own movement constants.
import { times } from '../support/random.js';
import { runArcd } from '../support/service.js';
import { games, gamesFolder } from '../tiled/games.js';
import { RUNNER } from './levels.js';

const importLevel = (file, level) =>
  JSON.parse(runArcd(['level', `${gamesFolder}/${file}`,
    ...level ? [`level=${level}`] : []]).stdout);

/** Builds a game's /reach request. `heightFraction` scales the height of the character's jump. */
export function requestOf(game, heightFraction = 1) {
  const { local, level, character: constants, start, goals } = game;
  const { gravity, initial_velocity: v0, max_fall_speed: maxFall, run_speed, body } = constants;
  const jump
    = { gravity, initial_velocity: v0 * Math.sqrt(heightFraction), max_fall_speed: maxFall };
  return {
    level: importLevel(local[0], level), character: { jump, run_speed, body }, start, goals,
  };
}

/** The hero of Nuclear Blaze, fitted to the game's movement code. */
const FIREFIGHTER = {
  jump: { height: 40.8, apex_time: 0.233, fall_time: 0.5, max_fall_speed: 133 },
  run_speed: 80,
  coyote_time: 0.1,
  body: [6.4, 9.6],
};

const blazeRequest = (name) => ({
  level: importLevel('../whole-games/nuclear-blaze/world.ldtk', name),
  character: FIREFIGHTER,
  start: 'Hero',
  exit: 'Exit',
});

/** Returns [name, request] for each level whose character is known, and for LDtk's sample. */
export const gameRequests = () => [
  ...games().filter(({ character }) => character).map((game) => [game.name, requestOf(game)]),
  ...['Intro', 'Title', ...times(6, (i) => `Level_${i + 2}`)].map((name) =>
    [`nuclear-blaze ${name}`, blazeRequest(name)]),
  ['ldtk-platformer',
    { level: importLevel('../ldtk-platformer.ldtk'), character: RUNNER, goals: 'Chest,Mob' }],
];
