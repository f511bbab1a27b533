// Tests what must hold for every run of /play among doors, moving platforms, gates and rooms, on
// seeded random levels and with the advanced moves.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { randomFixtureLevel } from '../support/fixture-runs.js';
import { loadGame } from '../support/playthrough.js';
import { seeded, times } from '../support/random.js';
import { randomAdvancedInputs, reflect } from '../support/runs.js';
import { assertLike, withService } from '../support/suite.js';
import { Tally } from '../support/tally.js';

const RUNS = Number(process.env.RUNS ?? 200);
const SEED = Number(process.env.SEED ?? 1);

function randomRequest(random) {
  // A player who stands still now and then is carried further.
  const inputs = randomAdvancedInputs(random, 400).map((input) =>
    (random.chance(0.2) ? { frames: input.frames, stick: 0 } : input));
  const fps = random.pick([7, 30, 30, 60, 60, 144]);
  return { ...randomFixtureLevel(random), inputs, fps, decimals: 10 };
}

/** Returns the frame of each event of this kind, by its index. */
const framesOf = ({ events }, kind) =>
  new Map(events.filter((event) => event.kind === kind).map(({ index, frame }) => [index, frame]));

/** Counts the frames in which the body moved across although it had no speed of its own. */
const countCarried = ({ frames }) => frames.filter(({ x, vx }, i) =>
  i > 0 && !vx && !frames[i - 1].vx && x !== frames[i - 1].x).length;

withService('every run of /play among doors, platforms and rooms', (service) => {
  /**
   * Calls `check` with each random request, its reply, the generator and a tally. Asserts that each
   * thing in `least` has happened that many times for each hundred runs.
   */
  async function forEachRun(test, seed, least, check) {
    const random = seeded(1000 * SEED + seed);
    const tally = new Tally();
    for (let i = 0; i < RUNS; i++) {
      const request = randomRequest(random);
      try {
        const reply = await service.solve('/play', request);
        for (const { kind } of reply.events) tally.add(kind);
        await check(request, reply, random, tally);
      } catch (error) {
        assert.fail(`${error.message.slice(0, 600)}\n${JSON.stringify(request)}`);
      }
    }
    tally.assertAtLeast(test, least, RUNS / 100);
  }

  it('is that of the generated controller in the tests\' own game', (test) => {
    const least = {
      'carried': 500, 'lifted': 5, 'door': 20, 'platform': 2, 'ladder': 10, 'dash': 20,
      'wall_jump': 5, 'drop_through': 1, 'ledge_grab': 3, 'fell in rooms': 1,
      'changed by rooms': 5, 'changed by gates': 10, 'changed by hazard_inset': 2,
    };
    return forEachRun(test, 1, least, async (upright, { end }, random, tally) => {
      const request = reflect(upright, 1, random.pick([1, -1]));
      const { character, level } = upright;
      const reply = await service.solve('/play', request);
      const game = (await loadGame(service, request))(request);
      // A controller's constants have ten digits, which shows in a fall through an open bottom.
      const tolerance = 1e-6 * character.jump.height + 1e-8 * Math.abs(end.y);
      assertLike(reply.frames, game.frames, tolerance, 'frames');
      assert.equal(reply.outcome, game.outcome);
      assert.deepEqual(framesOf(reply, 'goal'), game.goals);
      assert.deepEqual(framesOf(reply, 'door'), game.doors);

      tally.add('carried', game.rides.carried);
      tally.add('lifted', game.rides.lifted);
      tally.add('fell in rooms', Boolean(level.rooms) && reply.outcome === 'fell');
      const solids = level.solids.filter((solid) => typeof solid.one_way !== 'string');
      for (const [name, without] of Object.entries({
        rooms: { level: { ...level, rooms: undefined } },
        gates: { level: { ...level, solids } },
        hazard_inset: { hazard_inset: 0 },
      })) {
        const other = await service.solve('/play', { ...upright, ...without, frames: false });
        tally.add(`changed by ${name}`, other.end.frame !== end.frame || other.end.x !== end.x);
      }
    });
  });

  it('keeps the body out of every solid and every shut door', (test) =>
    forEachRun(test, 2, { 'at a shut door': 200, 'in an open door': 100, 'carried': 100 },
      ({ level, doors, character: { body: [width, height], jump } }, reply, _, tally) => {
        const skin = 1e-7 * jump.height;
        const opened = framesOf(reply, 'door');
        const solids = level.solids.filter((solid) => !solid.one_way);
        for (const [i, { x, y }] of reply.frames.entries()) {
          const depthIn = (box) => Math.min(x + width / 2 - box.x, y + height - box.y,
            box.x + box.width - x + width / 2, box.y + box.height - y);
          assert.ok(solids.every((solid) => depthIn(solid) < skin), `frame ${i} is in a solid`);
          for (const [index, { at }] of doors.entries()) {
            const isOpen = opened.get(index) < i;
            assert.ok(isOpen || depthIn(at) < skin, `frame ${i} is in door ${index}`);
            tally.add(isOpen ? 'in an open door' : 'at a shut door', depthIn(at) > -skin);
          }
        }
        tally.add('carried', countCarried(reply));
      }));

  it('is mirrored by a mirrored request, and the same with y downward', (test) =>
    forEachRun(test, 3, { door: 20, carried: 100 }, async (request, _, random, tally) => {
      const [xSign, ySign] = random.pick([[-1, 1], [-1, 1], [1, -1], [-1, -1]]);
      const flip = ({ x, y }) => ({ x: xSign * x, y: ySign * y });
      // A new character faces right, and so dashes that way in the mirror too until it has steered.
      const steers = { ...request };
      if (xSign < 0) {
        steers.inputs = request.inputs.map((input) =>
          ({ ...input, dash: input.dash && input.stick !== 0 }));
      }
      const plain = await service.solve('/play', steers);
      assertLike(await service.solve('/play', reflect(steers, xSign, ySign)), {
        frames: plain.frames.map(flip),
        events: plain.events.map((event) => ({ ...event, ...flip(event) })),
        outcome: plain.outcome,
      }, 1e-7 * request.character.jump.height);
      tally.add('carried', countCarried(plain));
    }));

  it('can be cut in two and continued from its state', (test) => {
    const least = {
      'cut after a key': 15, 'cut on a ride': 3, 'cut at dash': 1, 'cut at door': 1,
      'wall_jump': 5, 'ledge_grab': 3,
    };
    return forEachRun(test, 4, least, async (request, whole, random, tally) => {
      const single = request.inputs.flatMap((input) =>
        times(input.frames, () => ({ ...input, frames: 1 })));
      const rides = [...whole.frames.keys()].filter((i) =>
        i > 0 && countCarried({ frames: whole.frames.slice(i - 1, i + 1) }));
      // Most cuts are at an event or on a ride, where the state has the most to remember.
      const cut = random.pick([
        random.below(single.length),
        random.pick([...whole.events, whole.end]).frame,
        random.pick([...rides, ...framesOf(whole, 'door').values(), 0]),
      ]);
      const first = await service.solve('/play', { ...request, inputs: single.slice(0, cut) });
      const second = await service.solve('/play',
        { ...request, start: undefined, state: first.state, inputs: single.slice(cut) });
      assert.deepEqual([...first.frames, ...second.frames.slice(1)], whole.frames, `cut at ${cut}`);
      assert.deepEqual([...first.events, ...second.events], whole.events, `cut at ${cut}`);
      assert.deepEqual([second.outcome, second.state], [whole.outcome, whole.state]);

      tally.add('cut after a key', framesOf(first, 'key').size > 0);
      tally.add('cut on a ride', rides.includes(cut));
      for (const { kind, frame } of whole.events) tally.add(`cut at ${kind}`, frame === cut);
    });
  });
});
