// Tests `arcd check` on every level of two shipped games, which can all be finished. The characters
// were read from each game's code (model-labelled).
import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { it } from 'node:test';
import { checkPlaythroughs } from '../support/playthrough.js';
import { sampleFolder } from '../support/samples.js';
import { runArcd } from '../support/service.js';
import { assertLike, column, withService } from '../support/suite.js';

const folder = `${sampleFolder}/whole-games`;
const skip = !existsSync(folder) && 'the sample levels are not here';

const PIRATE = {
  levels: `${folder}/super-pirate-world/levels/*.tmx`,
  character: {
    jump: { gravity: 1300, initial_velocity: 900 }, run_speed: 200, body: [34, 60],
    wall_slide_speed: 130, drop_through: true,
    wall_jump: { velocity: 900, horizontal_speed: 200, lock_time: 0.4 },
  },
  import: {
    solid: 'Terrain,Objects:crate?,Objects:barrel?,Enemies:shell?',
    one_way: 'Platforms?,Objects:palm_small?,Objects:palm_large?',
  },
  reach: {
    start: 'player',
    exit: 'flag',
    platforms: [{ at: 'helicopter?', size: [64, 20] }, { at: 'boat?', size: [156, 44] }],
  },
};

// This hero climbs through a solid floor wherever a ladder ends under it.
const world = `${folder}/nuclear-blaze/world.ldtk`;
const BLAZE = {
  levels: world,
  skip: [`${world}#Lab`, `${world}#Thank_you_for_playing`],
  character: {
    jump: { height: 40.8, apex_time: 0.233, fall_time: 0.5, max_fall_speed: 133 }, run_speed: 80,
    coyote_time: 0.1, body: [6.4, 9.6], ledge_grab: 21,
  },
  import: { hatches: true },
  reach: { exit: 'Exit' },
};

/** Runs `arcd check` on a project, and returns the levels that were not skipped. */
function check(project) {
  const scratch = mkdtempSync(`${tmpdir()}/arcd-`);
  writeFileSync(`${scratch}/arcd.json`, JSON.stringify(project));
  const { stdout } = runArcd(['check', `${scratch}/arcd.json`, 'format=json']);
  rmSync(scratch, { recursive: true });
  const { levels, errors } = JSON.parse(stdout);
  assert.deepEqual(errors, []);
  return levels.filter(({ status }) => status !== 'skipped');
}

withService('whole games', (service) => {
  /** Asserts that all levels pass, with playthroughs that replay. */
  async function assertProved(project, count) {
    const levels = check(project);
    assert.deepEqual(column(levels, 'status'), Array(count).fill('passed'));
    for (const { file, level: name, playthrough } of levels) {
      const options = Object.entries({ ...project.import, level: name })
        .filter(([, value]) => value).map((pair) => pair.join('='));
      const level = JSON.parse(runArcd(['level', file, ...options]).stdout);
      const request = { ...project.reach, character: project.character, level };
      const reply = await service.solve('/reach', request);
      assert.deepEqual(reply.playthrough, playthrough);
      await checkPlaythroughs(service, request, reply);
    }
  }

  it('proves the 4 levels of Super Pirate World', { skip }, () => assertProved(PIRATE, 4));
  it('proves the 8 levels of Nuclear Blaze', { skip }, () => assertProved(BLAZE, 8));

  it('names the place where the pirate needs his wall jump', { skip }, () => {
    const levels = check({ ...PIRATE, character: { ...PIRATE.character, wall_jump: undefined } });
    const failure = { status: 'failed', report: /to fix: the jump .*to the floor at \(\d+, \d+\)/ };
    assertLike(levels, [{ status: 'passed' }, failure, { status: 'passed' }, failure]);
  });

  it('searches the three rooms of the LDtk sample as one world', { skip }, async () => {
    const file = `${sampleFolder}/ldtk-platformer.ldtk`;
    const level = JSON.parse(runArcd(['level', file, 'join=true']).stdout);
    const character = { jump: { height: 52, apex_time: 0.35 }, run_speed: 130, body: [12, 22] };
    const request = { character, level, goals: 'Mob' };
    const reply = await service.solve('/reach', request);
    assert.equal(reply.complete, true);
    assert.deepEqual(new Set(column(reply.goals, 'room')), new Set(column(level.rooms, 'name')));
    assert.equal(level.rooms.length, 3);
    await checkPlaythroughs(service, request, reply);
  });
});
