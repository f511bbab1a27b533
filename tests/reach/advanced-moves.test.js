// Tests that /reach finishes the rooms that the oracle finishes with wall jumps and dashes. The
// environment variable SEED selects other rooms, and SCALE multiplies their number. If MISSES names
// a folder, each missed room is saved there with the oracle's way, as requests.
//
// The oracle's cells are the same as in the other tests. In the air they are as wide as a run of
// 1/60 s, which is 1.3 to 1.9 pixels here. For a character that accelerates they are twice that,
// and speeds are told apart by a quarter of the run speed. On a floor, positions are four times
// finer and speeds eight times.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { before, it } from 'node:test';
import { cpuSeconds, figure } from '../bench/measure.js';
import { checkPlaythroughs } from '../support/playthrough.js';
import { seeded } from '../support/random.js';
import { withService } from '../support/suite.js';
import { isConfirmed, timeOracle } from './oracle.js';
import { GROUPS, randomRoom } from './rooms.js';

const seed = Number(process.env.SEED ?? 1);
const scale = Number(process.env.SCALE ?? 1);

const ROOMS_PER_GROUP = 30;
/** The oracle's character is 7% weaker, and the oracle stops at its first finish. */
const ORACLE_OPTIONS = { strength: 0.93, lowersEveryJump: true, wantsComplete: true };

/** Returns the request with a character that can only run and jump. */
function withoutMoves(request) {
  const moves = { wall_slide_speed: undefined, wall_jump: undefined, dash: undefined };
  return { ...request, character: { ...request.character, ...moves } };
}

/**
 * Gives a room to /reach and to the oracle. Resolves to:
 *   reply                the reply of /reach
 *   finish               the oracle's run to the exit, if it has one
 *   isFinished           whether /play confirms that run
 *   needsMoves           whether /reach fails to finish the room without the moves
 *   oracleCpu, reachCpu  the CPU time of each search, in seconds
 */
async function solveRoom(service, request) {
  // The service's CPU time comes from /proc, which only Linux has.
  const readCpu = () => (process.platform === 'linux' ? cpuSeconds(service) : NaN);
  const cpuBefore = readCpu();
  const reply = await service.solve('/reach', request);
  const reachCpu = readCpu() - cpuBefore;
  const { finds: [finish], cpuSeconds: oracleCpu }
    = await timeOracle(service, request, reply.start, ORACLE_OPTIONS);
  const isFinished = Boolean(finish) && await isConfirmed(service, finish);
  const needsMoves = !(await service.solve('/reach', withoutMoves(request))).complete;
  return { reply, finish, isFinished, needsMoves, oracleCpu, reachCpu };
}

/** Reports a room that the oracle finishes and /reach does not. */
function reportMiss(t, { name, request, finish }) {
  if (!process.env.MISSES) return t.diagnostic(`${name} is missed: ${JSON.stringify(request)}`);
  writeFileSync(`${process.env.MISSES}/${name}.json`, JSON.stringify(request));
  writeFileSync(`${process.env.MISSES}/${name}.play.json`, JSON.stringify(finish.play()));
  return t.diagnostic(`${name} is missed`);
}

/** Describes how many of the oracle's rooms /reach finishes, and the CPU time of both. */
function summarize(rooms) {
  const finished = rooms.filter(({ isFinished }) => isFinished);
  const count = finished.filter(({ reply }) => reply.complete).length;
  const [reachCpu, oracleCpu] = ['reachCpu', 'oracleCpu']
    .map((key) => rooms.reduce((sum, room) => sum + room[key], 0));
  return `/reach finishes ${count} of the oracle's ${finished.length} rooms `
    + `(${figure(100 * count / finished.length)}%). On all ${rooms.length} rooms it takes `
    + `${figure(reachCpu)} s of CPU, or ${figure(reachCpu / oracleCpu)} times the oracle's `
    + `${figure(oracleCpu)} s.`;
}

withService('/reach and the oracle with wall jumps and dashes', (service) => {
  const rooms = [];
  const roomsOf = (group) => rooms.filter((room) => room.group === group);

  before(async () => {
    for (const [index, [group, moves]] of Object.entries(GROUPS).entries()) {
      const random = seeded(10 * seed + index);
      for (let i = 0; i < ROOMS_PER_GROUP * scale; i++) {
        const name = `seed-${seed}-${group.replaceAll(' ', '-')}-${i}`;
        const request = randomRoom(random, moves);
        rooms.push({ name, group, request, ...await solveRoom(service, request) });
      }
    }
  });

  it('has an oracle whose finishes /play confirms', (t) => {
    const claimed = rooms.filter(({ finish }) => finish);
    const unconfirmed = claimed.filter(({ isFinished }) => !isFinished);
    for (const { name, finish } of unconfirmed) {
      t.diagnostic(`${name} is not confirmed: ${JSON.stringify(finish.play())}`);
    }
    const summary = `/play refutes ${unconfirmed.length} of ${claimed.length} finishes`;
    t.diagnostic(summary);
    assert.ok(unconfirmed.length <= 0.02 * claimed.length, summary);
  });

  it('has rooms in every group that the oracle finishes and that need the moves', (t) => {
    for (const group of Object.keys(GROUPS)) {
      const all = roomsOf(group);
      const finished = all.filter(({ isFinished }) => isFinished);
      const needing = finished.filter(({ needsMoves }) => needsMoves);
      const summary = `${group}: the oracle finishes ${finished.length} of ${all.length} rooms, `
        + `and ${needing.length} of those need the moves`;
      t.diagnostic(summary);
      assert.ok(finished.length >= 0.2 * all.length, summary);
      assert.ok(needing.length >= 0.6 * finished.length, summary);
    }
  });

  it('finishes 95% of the rooms that the oracle finishes', (t) => {
    const finished = rooms.filter(({ isFinished }) => isFinished);
    const missed = finished.filter(({ reply }) => !reply.complete);
    for (const room of missed) reportMiss(t, room);
    for (const group of Object.keys(GROUPS)) t.diagnostic(`${group}: ${summarize(roomsOf(group))}`);
    t.diagnostic(`all groups: ${summarize(rooms)}`);
    assert.ok(missed.length <= 0.05 * finished.length, summarize(rooms));
  });

  it('gives playthroughs that replay', async () => {
    for (const { request, reply } of rooms) await checkPlaythroughs(service, request, reply);
  });
});
