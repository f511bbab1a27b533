// Tests that `checkPlaythroughs` notices a false yes. Every other test of /reach relies on it.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { checkPlaythroughs } from '../support/playthrough.js';
import { sketch } from '../support/sketch.js';
import { withService } from '../support/suite.js';

const level = sketch([
  'S o   o E',
  '####^####',
]);
const character = { jump: { height: 48, apex_time: 0.4 }, run_speed: 100, body: [10, 14] };
const request = { level, character, goals: 'Coin', exit: 'Exit' };

withService('the check of playthroughs', (service) => {
  it('refuses a reply that claims more or other than its inputs do', async () => {
    const reply = await service.solve('/reach', request);
    await checkPlaythroughs(service, request, reply);
    const { inputs, frames, goals } = reply.playthrough;
    for (const [change, message] of [
      [{ inputs: [{ frames, stick: 1 }] }, /outcome is "(hazard|fell)"/],
      [{ inputs: [...inputs, { frames: 1 }], frames: frames + 1 }, /"finished" at frame/],
      [{ inputs: [{ frames, stick: 0.5 }] }, /half down/],
      [{ frames: frames + 1 }, /no total/],
      [{ goals: goals.slice(1) }, /collects the goals/],
      [{ goals: goals.toReversed() }, /come in the frames/],
      [{ exit: 0 }, /another exit/],
      [{ inputs: [{ frames: 1 }], frames: 1, goals: [], exit: undefined }, /complete is true/],
    ]) {
      const playthrough = { ...reply.playthrough, ...change };
      await assert.rejects(checkPlaythroughs(service, request, { ...reply, playthrough }), message);
    }
  });

  it('refuses a run that only /play agrees with', async () => {
    // This /play overlooks whatever has been added to the level, as a faulty simulator might.
    const faulty = {
      solve: (path, body) => service.solve(path, path === '/play' ? { ...body, level } : body),
    };
    const reply = await service.solve('/reach', request);
    const pillar = { x: 70, y: -999, width: 1, height: 999 };
    for (const list of ['solids', 'hazards']) {
      const changed = { ...request, level: { ...level, [list]: [...level[list], pillar] } };
      await assert.rejects(checkPlaythroughs(faulty, changed, reply), /generated controller/);
    }
  });
});
