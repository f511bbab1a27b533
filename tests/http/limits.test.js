// Tests each limit of the solvers with a value just under it and one just over it. The server runs
// with limits on its memory and CPU time.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { binary, launch } from '../support/service.js';
import { MiB, chunk, connect, exchange, head, isSanitized, padded } from '../support/socket.js';
import { assertLike, assertProblem } from '../support/suite.js';

const jump = { height: 3, apex_time: 0.5, frames: false };
const times = (count, item) => Array.from({ length: count }, (_, index) => item(index));

describe('the limits, with 512 MiB of address space and 60 seconds of CPU time', () => {
  let service;
  before(async () => {
    const caps = isSanitized ? 'ulimit -t 300' : 'ulimit -t 60 && ulimit -v 524288';
    const flags = ['--port', '0', '--threads', '2', '--timeout', '120'];
    service = await launch('sh', ['-c', `${caps} && exec "$@"`, 'sh', binary, ...flags]);
  });
  after(() => service.stop());

  const assertLimit = async (path, request, expected) =>
    assertProblem(await service.post(path, request), { code: 'limit', ...expected });
  const tooLarge = { status: 413, code: 'too_large', detail: /4 MiB/ };

  for (const [name, toRequest] of [
    ['with Content-Length', (body) => head('POST /jump', `Content-Length: ${body.length}`) + body],
    ['in chunks', (body) => head('POST /jump', 'Transfer-Encoding: chunked')
      + body.match(/.{1,50000}/g).map(chunk).join('') + chunk('')],
  ]) {
    it(`accepts 4 MiB ${name}, and answers 413 to a larger body that is sent in full`, async () => {
      assertLike((await exchange(service, toRequest(padded(jump, 4 * MiB)))).body,
        { gravity: -24 });
      for (const length of [4 * MiB + 1, 24 * MiB]) {
        assertProblem(await exchange(service, toRequest(padded(jump, length))), tooLarge);
      }
    });
  }

  it('answers Expect: 100-continue with 100 up to 4 MiB, and with 413 beyond', async () => {
    const expectHeaders = (length) =>
      head('POST /jump', `Content-Length: ${length}`, 'Expect: 100-continue');
    const client = await connect(service, expectHeaders(4 * MiB));
    assert.equal((await client.reply()).status, 100);
    await client.write(padded(jump, 4 * MiB));
    assertLike((await client.reply()).body, { gravity: -24 });
    client.close();
    for (const length of [4 * MiB + 1, 2 ** 32 + 1, 2n ** 63n]) {
      assertProblem(await exchange(service, expectHeaders(length)), tooLarge);
    }
  });

  it('refuses a 4 MiB body that holds as many values as possible', async () => {
    const body = `{"frame_times":[${'1,'.repeat(2 * MiB - 10)}1]}`;
    await assertLimit('/jump', body, { field: 'frame_times' });
  });

  it('reads 64 levels of nesting, and no more', async () => {
    const nested = (depth) => `{"height":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`;
    assertProblem(await service.post('/jump', nested(64)), { code: 'invalid', field: 'height' });
    for (const depth of [65, MiB]) {
      await assertLimit('/jump', nested(depth), { detail: /nesting limit is 64/ });
    }
  });

  // A throw of n seconds at 1 fps has n + 1 frames.
  const throwWithFrames = (frames) =>
    ({ distance: 1, duration: frames - 1, fps: 1, bounce_count: 1, decimals: 0 });

  it('returns up to 100,000 frames', async () => {
    assert.equal((await service.solve('/bounce', throwWithFrames(100_000))).frames.length, 100_000);
    await assertLimit('/bounce', throwWithFrames(100_001), { field: 'fps', detail: /100001 frames/ });
    await service.solve('/bounce', { ...throwWithFrames(100_001), frames: false });
  });

  it('counts a batch\'s frames together, and fails only items that do not fit', async () => {
    const items = await service.solve('/bounce', [60_000, 40_001, 40_000, 2].map(throwWithFrames));
    const outcomes = items.map((item) => item.code ?? item.frames.length);
    assert.deepEqual(outcomes, [60_000, 'limit', 40_000, 'limit']);
  });

  it('accepts up to 1,000 batch items', async () => {
    const items = await service.solve('/jump', times(1000, () => jump));
    assertLike(items, times(1000, () => ({ gravity: -24 })));
    await assertLimit('/jump', times(1001, () => jump), { detail: /1001 items; the limit is 1000/ });
  });

  it('accepts up to 1,000 bounces', async () => {
    const request = { distance: 9, duration: 100, frames: false, bounce_count: 1000 };
    assert.equal((await service.solve('/bounce', request)).bounces.length, 1000);
    await assertLimit('/bounce', { ...request, bounce_count: 1001 }, { field: 'bounce_count' });
  });

  it('accepts up to 1,000 events', async () => {
    const jumpWithEvents = (count) =>
      ({ ...jump, events: times(count, (i) => ({ time: (i + 1) / 4, velocity: 3 })) });
    assert.equal((await service.solve('/jump', jumpWithEvents(1000))).events.length, 1000);
    await assertLimit('/jump', jumpWithEvents(1001), { field: 'events' });
  });

  it('accepts up to 100,000 solids, and lands on the last one', async () => {
    const solids = (count) =>
      times(count, (i) => ({ x: i < count - 1 ? 9 : 2, y: 0, width: 2, height: 1 }));
    const request = (count) => ({ ...jump, horizontal_speed: 4, level: { solids: solids(count) } });
    const reply = await service.solve('/jump', request(100_000));
    assertLike(reply, { collisions: [{ y: 1, solid: 99_999 }] });
    await assertLimit('/jump', request(100_001), { field: 'level.solids' });
  });

  for (const [field, inside, outside, code] of [
    ['height', 1e9, 1.000000001e9, 'limit'],
    ['horizontal_speed', -1e9, -1.000000001e9, 'limit'],
    ['height', 1e-9, 0.999999999e-9, 'limit'],
    ['fps', 10_000, 10_000.001, 'invalid'],
    ['decimals', 12, 13, 'invalid'],
    ['decimals', 0, -1, 'invalid'],
  ]) {
    it(`accepts ${inside} for ${field}, but not ${outside}`, async () => {
      const request = { ...jump, frames: true, [field]: inside };
      const { apex } = await service.solve('/jump', request);
      assertLike(apex.y / request.height, 1, 1e-11);
      assertProblem(await service.post('/jump', { ...request, [field]: outside }), { code, field });
    });
  }
});
