// Tests that /play and the generated controllers move a character alike, frame by frame.
//
// Each run is first played on the JavaScript controller in the tests' own game, which records the
// calls that the controller gets. Each language is then given those calls, and the game is played
// again with that language's velocities. If the game then makes the very same calls, the result is
// what the language would have done in the game by itself.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { loadGame } from '../support/playthrough.js';
import { seeded, times } from '../support/random.js';
import { randomAdvancedInputs, randomInputs, randomRoom, reflect } from '../support/runs.js';
import { assertLike, withService } from '../support/suite.js';
import { playInGame } from '../support/tile-game.js';
import { ADVANCED_MIXES, advancedMoves, character, MIXES } from './characters.js';
import { LANGUAGES, linesOf, printed } from './languages.js';

const PLAIN_COUNT = 120;
/** Each combination of advanced moves is given to this many characters. */
const CHARACTERS_PER_MIX = 3;
const RUNS_EACH = 6;
const FIRST_LEDGE_COLUMN = 11;

/**
 * As fractions of the jump's height. Godot's Vector2 has single precision, so there the game's skin
 * must cover that rounding over the width of the room. It must be no wider, because the game would
 * let the body over a ledge that /play misses by less than the skin.
 */
const precisionOf = (language) =>
  (language === 'gdscript' ? { tolerance: 2e-5, skin: 3e-7 } : { tolerance: 1e-6, skin: 1e-8 });

/**
 * Returns a random character with the advanced moves numbered `mix`, its y axis, and several
 * requests to /play for it.
 */
function randomCase(random, mix) {
  const rules = character(random, random.below(MIXES));
  const { height, apex_time: apexTime } = rules.jump;
  // The jump is exactly two or three tiles high in most rooms, which makes for exact ties.
  const size = height / random.pick([2, 3, 3, random.between(1.5, 4)]);
  const body = [size * random.pick([0.5, 0.625, 1]), size * random.pick([0.75, 1, 1.25, 2])];
  const up = random.pick([1, -1]);
  const requests = times(RUNS_EACH, () => {
    const room = randomRoom(random, size, 2 * height / apexTime);
    // Only a character with climb_speed gets a controller that climbs.
    const ladders = rules.climb_speed ? room.level.ladders : [];
    const fps = random.pick([7, 30, 50, 60, 60, 144]);
    const inputs = (mix ? randomAdvancedInputs : randomInputs)(random, 400);
    return reflect({ ...room, level: { ...room.level, ladders }, inputs, fps }, 1, up);
  });
  const moves = mix ? advancedMoves(random, mix, rules) : {};
  return { character: { ...rules, ...moves, body }, up, requests };
}

/** Returns the name and the height of the input for the ledge that a step has risen to. */
function ledgeOf(input, rise) {
  const isWall = Math.abs(input.wallTop - rise) < Math.abs(input.oneWayTop - rise);
  return isWall ? ['wallTop', input.wallTop] : ['oneWayTop', input.oneWayTop];
}

/** Plays a request on the JavaScript controller, and returns the calls that it got. */
function recordCalls(request, Controller, index) {
  const calls = [];
  playInGame(request, () => {
    const hero = new Controller();
    calls.push({ line: `0 ${index}` });
    return {
      step(dt, input) {
        const velocity = hero.step(dt, input);
        this.isClimbing = hero.isClimbing;
        this.justDropped = hero.justDropped;
        calls.push({
          line: linesOf({ dt, ...input })[0],
          isClimbing: hero.isClimbing,
          ledge: hero.isGrabbingLedge ? ledgeOf(input, Math.abs(velocity.vy) * dt) : undefined,
        });
        return velocity;
      },
      launch(velocity) {
        hero.launch(velocity);
        calls.push({ line: `1 ${velocity}` });
      },
    };
  }, { skin: 1e-8 * request.character.jump.height });
  return calls;
}

/** Plays a request with the velocities that a language printed for the recorded calls. */
function replay({ request, calls, index }, rows, { skin, tolerance }) {
  let next = 0;
  // The last two numbers of a step are the heights of ledges, which are as exact as the position.
  const isAlike = (line, recorded = '') => {
    const numbers = recorded.split(' ');
    return line.split(' ').every((number, i) => number === numbers[i] || (i >= FIRST_LEDGE_COLUMN
      && Math.abs(number - numbers[i]) <= tolerance * request.character.jump.height));
  };
  const expectCall = (line) => {
    const recorded = calls[next]?.line;
    if (line !== recorded && !isAlike(line, recorded)) {
      assert.fail(`call ${next} is "${line}", and the recorded one is "${recorded}"`);
    }
    return calls[next++];
  };
  return playInGame(request, () => {
    expectCall(`0 ${index}`);
    return {
      step(dt, input) {
        const { isClimbing, ledge } = expectCall(linesOf({ dt, ...input })[0]);
        this.isClimbing = isClimbing;
        const [vx, vy, , , justDropped] = rows.next().value;
        this.justDropped = justDropped === 1;
        // The language was given a ledge's recorded height, and would have risen by this game's.
        return { vx, vy: ledge ? vy * input[ledge[0]] / ledge[1] : vy };
      },
      launch: (velocity) => expectCall(`1 ${velocity}`),
    };
  }, { skin: skin * request.character.jump.height });
}

withService('/play and the controllers', (service) => {
  const random = seeded(Number(process.env.SEED ?? 1));
  const cases = [
    ...times(PLAIN_COUNT, () => randomCase(random, 0)),
    ...times(CHARACTERS_PER_MIX * (ADVANCED_MIXES - 1),
      (i) => randomCase(random, 1 + i % (ADVANCED_MIXES - 1))),
  ];
  let prepared;

  /** Asks the service for everything first, because the languages then block for a long time. */
  async function prepare() {
    const code = {};
    for (const language of Object.keys(LANGUAGES)) {
      const replies = await service.solve('/controller', cases.map((one) =>
        ({ character: one.character, language, y_axis: one.up > 0 ? 'up' : 'down' })));
      code[language] = replies.map(({ files }) => files[0].text);
    }
    const runs = [];
    for (const [index, one] of cases.entries()) {
      const { Controller }
        = await import(`data:text/javascript,${encodeURIComponent(code.javascript[index])}`);
      for (const fields of one.requests) {
        const request = { ...fields, character: one.character, decimals: 10 };
        const reply = await service.solve('/play', request);
        runs.push({ request, reply, index, calls: recordCalls(request, Controller, index) });
      }
    }
    return { code, runs };
  }

  it('are compared on runs in which everything happens', async (test) => {
    const { runs } = await (prepared ??= prepare());
    const kinds = runs.flatMap(({ reply }) => reply.events.map(({ kind }) => kind));
    const counts = ['jump', 'air_jump', 'land', 'ceiling', 'ladder', 'spring', 'passage', 'goal',
      'exit', 'hazard', 'fell'].map((kind) => [kind, kinds.filter((one) => one === kind).length]);
    test.diagnostic(counts.map((pair) => pair.join(' ')).join(', '));
    for (const [kind, count] of counts) assert.ok(count >= 20, `only ${count} of ${kind}`);
  });

  it('are compared on runs in which each advanced move happens many times', async (test) => {
    const { runs } = await (prepared ??= prepare());
    // A slide has no event. It begins where the body comes to fall at exactly its speed.
    const slidesOf = ({ request: { character: hero, level }, reply: { frames } }) => {
      const speed = level.y_axis === 'up' ? -hero.wall_slide_speed : hero.wall_slide_speed;
      const slides = frames.map(({ vy }) => Math.abs(vy - speed) < 1e-9);
      return slides.filter((is, i) => is && slides[i + 1] && !slides[i - 1])
        .map(() => 'wall_slide');
    };
    const kinds = runs.flatMap((run) =>
      [...run.reply.events.map(({ kind }) => kind), ...slidesOf(run)]);
    for (const kind of ['wall_slide', 'wall_jump', 'dash', 'drop_through', 'ledge_grab']) {
      const count = kinds.filter((one) => one === kind).length;
      test.diagnostic(`${kind} ${count}`);
      assert.ok(count >= 100, `only ${count} of ${kind}`);
    }
  });

  it('take hold of a ladder after a dash up it, if `vertical` was let go on the way', async () => {
    const hero = {
      jump: { height: 48, apex_time: 0.4 }, run_speed: 100, climb_speed: 60,
      dash: { speed: 300, duration: 0.2, end_speed: 200, directions: 'eight' },
    };
    const level = {
      solids: [{ x: -50, y: -10, width: 100, height: 10 }],
      ladders: [{ x: -8, y: 0, width: 16, height: 400 }],
    };
    const inputs = [{ frames: 6, vertical: 1 }, { vertical: 1, dash: true }, { frames: 5 },
      { frames: 12, vertical: 1 }];
    const request = { character: hero, level, start: [0, 0], inputs };
    const { end } = await service.solve('/play', request);
    const { frames } = (await loadGame(service, request))(request);
    // It climbs for 0.1 s, dashes for 0.2 s, and climbs for 0.1 s more.
    assertLike([end.y, frames.at(-1).y], [6 + 60 + 6, 6 + 60 + 6], 1e-6);
  });

  for (const [language, runScript] of Object.entries(LANGUAGES)) {
    it(`are at the same position on every frame, in ${language}`, async (test) => {
      const { code, runs } = await (prepared ??= prepare());
      const { tolerance, skin } = precisionOf(language);
      const script = runs.flatMap(({ calls }) => calls.map(({ line }) => `${line}\n`)).join('');
      const rows = printed(runScript(code[language], script)).values();

      let [frameCount, worst] = [0, 0];
      for (const run of runs) {
        const { request, reply } = run;
        try {
          const game = replay(run, rows, { skin, tolerance });
          for (const [i, { x, y }] of game.frames.slice(0, reply.frames.length).entries()) {
            const frame = reply.frames[i];
            const error = Math.hypot(x - frame.x, y - frame.y) / request.character.jump.height;
            assert.ok(error <= tolerance, `frame ${i} is ${x}, ${y}, not ${frame.x}, ${frame.y}`);
            worst = Math.max(worst, error);
          }
          assert.equal(game.outcome, reply.outcome);
          assert.equal(game.frames.length, reply.frames.length);
          const goals = reply.events.filter(({ kind }) => kind === 'goal');
          assert.deepEqual(game.goals, new Map(goals.map(({ index, frame }) => [index, frame])));
          frameCount += game.frames.length;
        } catch (error) {
          assert.fail(`${error.message}\n${JSON.stringify(request)}`);
        }
      }
      test.diagnostic(`${runs.length} runs of ${frameCount} frames`);
      test.diagnostic(`the worst error is ${worst.toExponential(1)} of the height`);
    });
  }
});
