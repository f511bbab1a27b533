// Verifies the runs of a /reach reply by playing them: through /play, and on the generated
// JavaScript controller in the tests' own game, which shares no code with arcd.
import assert from 'node:assert/strict';
import { findPlaces } from './places.js';
import { assertLike } from './suite.js';
import { canPlayInGame, playInGame, upOf } from './tile-game.js';

/** How many runs this process has played in the tests' game too, and how many only in /play. */
export const replayCounts = { inGame: 0, onlyInPlay: 0 };

/** The fields of a /reach request that mean the same to /play. */
const SHARED_FIELDS = ['level', 'y_axis', 'character', 'goals', 'exit', 'exit_mode', 'springs',
  'passages', 'edges', 'fps', 'engine', 'doors', 'platforms', 'hazard_inset'];

const controllers = new Map();

/**
 * Resolves to a function that plays a /play request in the tests' game, on the controller that
 * /controller generates for this request's character. See `playInGame` for its result.
 *
 * @param {object} service
 * @param {object} request
 */
export async function loadGame(service, request) {
  // A generated controller has code for ladders only if its character has a climb_speed.
  const { climb_speed: climbSpeed, run_speed: runSpeed, jump } = request.character;
  const character = { ...request.character, climb_speed: climbSpeed ?? runSpeed };
  const fields = { character, language: 'javascript', y_axis: upOf(request) > 0 ? 'up' : 'down' };
  const key = JSON.stringify(fields);
  if (!controllers.has(key)) {
    const { files } = await service.solve('/controller', fields);
    const release = jump.release && { ...jump.release, time: 1e6 };
    const { height, gravity } = await service.solve('/jump', { ...jump, release, frames: false });
    const module = await import(`data:text/javascript,${encodeURIComponent(files[0].text)}`);
    controllers.set(key, { ...module, skin: 1e-8 * height, gravity: Math.abs(gravity) });
  }
  const { Controller, ...constants } = controllers.get(key);
  return (play) => playInGame(play, () => new Controller(), constants);
}

/** Plays a request through /play, and returns what `playInGame` would, but for the positions. */
async function playInService(service, play, goalCount) {
  const { outcome, events, end } = await service.solve('/play', { ...play, frames: false });
  const goals = events.filter(({ kind }) => kind === 'goal');
  const exit = events.findLast(({ kind }) => kind === 'exit');
  return {
    outcome,
    frameCount: end.frame,
    goals: new Map(goals.map(({ index, frame }) => [index, frame])),
    // The event of an exit that is an edge does not say which one it is.
    exits: exit?.index === undefined ? Object.keys(play.edges ?? {}) : [exit.index - goalCount],
  };
}

/** Asserts that the inputs could come from a keyboard, and that they last as the run says. */
function checkInputs({ inputs, frames }) {
  for (const { frames: count, stick = 0, vertical = 0 } of inputs) {
    assert.ok(Number.isInteger(count) && count > 0, `an input lasts ${count} frames`);
    assert.ok([stick, vertical].every((axis) => [-1, 0, 1].includes(axis)), 'a stick is half down');
  }
  assert.equal(inputs.reduce((sum, input) => sum + input.frames, 0), frames, 'frames is no total');
}

/** Asserts that what happened in a replay is what the run claims. `exits` names each exit. */
function checkResult(run, result, exits, where) {
  const outcome = run.exit === undefined ? 'playing' : 'finished';
  assert.ok(result.outcome === outcome && result.frameCount === run.frames,
    `${where} the outcome is "${result.outcome}" at frame ${result.frameCount}, `
    + `not "${outcome}" at ${run.frames}`);
  const sorted = (indices) => [...indices].sort((a, b) => a - b).join();
  assert.ok(sorted(result.goals.keys()) === sorted(run.goals),
    `${where} the run collects the goals [${[...result.goals.keys()]}], not [${run.goals}]`);
  // Goals that are touched in one frame may be listed in any order.
  const frames = run.goals.map((index) => result.goals.get(index));
  assert.ok(frames.join() === sorted(frames), `${where} the goals come in the frames ${frames}`);
  assert.ok(run.exit === undefined || result.exits.includes(exits.get(run.exit)),
    `${where} the run ends at another exit`);
}

/**
 * Asserts that the reply's goals are those that the request asks for. Returns the number of goals
 * that are no exits, and a map from each exit's index to what `playInGame` calls that exit.
 */
function checkGoalList({ level, goals, exit, edges = {} }, reply) {
  const [boxes, doors] = [findPlaces(level, goals), findPlaces(level, exit)];
  const sides = ['left', 'right', 'top', 'bottom'].filter((side) => edges[side] === 'exit');
  assertLike(reply.goals, [
    ...boxes,
    ...doors.map((box) => ({ ...box, exit: true })),
    ...sides.map((side) => ({ name: `${side} edge`, exit: true })),
  ], 1e-4, 'goals');
  const exits = [...doors.keys(), ...sides].map((name, i) => [boxes.length + i, name]);
  return { goalCount: boxes.length, exits: new Map(exits) };
}

/**
 * Returns the `doors` and `platforms` of a /reach request, with those that arcd has guessed. The
 * tests' game cannot pair doors and keys by their properties, so it gets those from the reply.
 */
function fixturesOf(request, reply) {
  const { doors, platforms } = { ...request, ...reply.guessed };
  if (canPlayInGame({ level: {}, doors })) return { doors, platforms };
  const paired = (reply.doors ?? []).map((door) =>
    ({ at: door, key: door.keys.map((index) => reply.keys[index]), count: door.count }));
  return { doors: paired, platforms };
}

/**
 * Plays the `playthrough` and the `other_runs` of a /reach reply. Asserts that each collects
 * exactly its goals and in their order, is never hurt or inside a solid, and ends at its exit, and
 * that `complete` follows from that. A failure has the /play request in its message.
 *
 * @param {object} service
 * @param {object} request The request to /reach, with its fields under their own names.
 * @param {object} reply
 */
export async function checkPlaythroughs(service, request, reply) {
  assert.ok(request.separate_runs || !reply.other_runs, 'other_runs needs separate_runs');
  const { goalCount, exits } = checkGoalList(request, reply);
  const runs = [reply.playthrough, ...reply.other_runs ?? []];
  const shared = Object.fromEntries(SHARED_FIELDS.map((name) => [name, request[name]]));
  const fixtures = fixturesOf(request, reply);
  const game = canPlayInGame({ ...request, ...fixtures }) && await loadGame(service, request);
  for (const run of runs) {
    const play = { ...shared, start: [reply.start.x, reply.start.y], inputs: run.inputs };
    try {
      checkInputs(run);
      checkResult(run, await playInService(service, play, goalCount), exits, 'in /play');
      if (game) {
        const result = game({ ...play, ...fixtures });
        const frameCount = result.frames.length - 1;
        checkResult(run, { ...result, frameCount }, exits, 'on the generated controller');
      }
      replayCounts[game ? 'inGame' : 'onlyInPlay']++;
      // With min_slack, a goal that a run collects by luck does not count as reached.
      for (const index of [request.min_slack > 1 ? [] : run.goals, run.exit ?? []].flat()) {
        assert.ok(reply.goals[index].reached, `goal ${index} is collected, but is not reached`);
      }
    } catch (error) {
      assert.fail(`${error.message}\n${JSON.stringify(play).slice(0, 50000)}`);
    }
  }
  const isComplete = new Set(runs.flatMap((run) => run.goals)).size === goalCount
    && reply.goals.every((goal) => goal.exit || goal.reached)
    && (exits.size === 0 || runs.every((run) => run.exit !== undefined));
  if (reply.complete !== isComplete) {
    assert.fail(`complete is ${reply.complete}, which the runs do not show\n${
      JSON.stringify(request).slice(0, 50000)}`);
  }
}
