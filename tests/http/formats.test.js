// Tests the CSV and SVG reply formats, and how a format is chosen.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { assertLike, assertProblem, withService } from '../support/suite.js';

const basicJump = { height: 3, apex_time: 0.5, horizontal_speed: 4 };
const parseNumbers = (text) => text.match(/-?[\d.]+/g).map(Number);
const countMatches = (svg, pattern) => svg.split(pattern).length - 1;

/**
 * Returns a function that converts an SVG position to the plot's coordinates. It takes the scale
 * from the axis labels, as a person would.
 */
function readAxes(svg) {
  const ticks = [...svg.matchAll(/<path d="M([\d.]+) ([\d.]+)([hv])[^>]*><text[^>]*>([^<]+)</g)];
  const scale = (kind, group) => {
    const [first, last] = [0, -1].map((end) => ticks.filter((tick) => tick[3] === kind).at(end));
    return (pixel) =>
      +first[4] + ((pixel - first[group]) * (last[4] - first[4])) / (last[group] - first[group]);
  };
  return (x, y) => [scale('v', 1)(x), scale('h', 2)(y)];
}

withService('reply formats', (service) => {
  const plot = async (path, request) =>
    (await service.post(path, { ...request, format: 'svg' })).text;

  it('gives the frames as CSV', async () => {
    const reply = await service.post('/jump', { ...basicJump, fps: 2, format: 'csv' });
    assert.equal(reply.headers.get('content-type'), 'text/csv; charset=utf-8');
    assert.equal(reply.text, 't,x,y,vx,vy,step_vy\n0,0,0,4,12,6\n0.5,2,3,4,0,-6\n1,4,0,4,-12,0\n');
    const aimed = await service.send('/aim?target=[0,15]&speed=20&g=10&fps=0.25&format=csv');
    assert.equal(
      aimed.text,
      'solution,t,x,y,vx,vy,step_vy\n0,0,0,0,0,20,3.75\n0,1,0,15,0,10,0\n'
      + '1,0,0,0,0,20,3.75\n1,3,0,15,0,-10,0\n',
    );
    const empty = await service.post('/jump', { ...basicJump, format: 'csv', frames: false });
    assertProblem(empty, { code: 'conflict', field: 'frames' });
  });

  it('streams long CSV with the same rows as the JSON', async () => {
    const request = { duration: 99, distance: 9, fps: 500 };
    const { frames } = await service.solve('/bounce', request);
    const rows = (await service.post('/bounce?format=csv', request)).text.trim().split('\n');
    assert.deepEqual(
      rows.slice(1),
      frames.map((frame) => Object.values(frame).join()),
    );
  });

  it('follows the Accept header unless the request names a format', async () => {
    for (const [accept, type, format] of [
      ['text/csv', 'text/csv'],
      ['image/svg+xml, */*', 'image/svg+xml'],
      ['text/csv;q=0.5, application/json', 'application/json'],
      ['application/json; q=0.1, text/*', 'text/csv'],
      ['application/json, text/plain, */*', 'application/json'],
      ['text/html,application/xml;q=0.9,image/webp,*/*;q=0.8', 'application/json'],
      ['text/csv', 'application/json', 'json'],
    ]) {
      const reply = await service.post('/jump', { ...basicJump, format }, { Accept: accept });
      assert.equal(reply.headers.get('content-type').split(';')[0], type, accept);
    }
  });

  for (const [y_axis, up] of [
    ['up', 1],
    ['down', -1],
  ]) {
    it(`plots the arc upright, with correct axes, when y points ${y_axis}`, async () => {
      const svg = await plot('/jump', { ...basicJump, y_axis, origin: [10, 20], fps: 10 });
      const toPlot = readAxes(svg);
      const [x0, y0, , , x1, y1, , , x2, y2] = parseNumbers(/class="arc"[^>]* d="([^"]+)"/.exec(svg)[1]);
      assert.ok(y1 < y0, 'the apex is above the start');
      assertLike(
        [toPlot(x0, y0), toPlot(x1, y1), toPlot(x2, y2)],
        [
          [10, 20],
          [12, 20 + 3 * up],
          [14, 20],
        ],
        1e-3,
      );
      assert.equal(countMatches(/class="frames".*?<\/g>/s.exec(svg)[0], '<circle'), 11);
      assert.ok(svg.includes(`>apex (12, ${20 + 3 * up}) at 0.5 s<`));
    });

    it(`plots the visible solids and the collisions when y points ${y_axis}`, async () => {
      const ledge = { x: 2.5, y: up > 0 ? 0 : -2.25, width: 2, height: 2.25 };
      const level = { solids: [ledge, { ...ledge, x: 900 }] };
      const svg = await plot('/jump', { ...basicJump, y_axis, level });
      const drawn = /class="level".*?<\/g>/s.exec(svg)[0];
      assert.equal(countMatches(drawn, '<path'), 1);
      const [x, y] = parseNumbers(/ d="([^"]+)"/.exec(drawn)[1]);
      assertLike(readAxes(svg)(x, y), [ledge.x, ledge.y], 1e-3);
      const [, cx, cy] = /cx="([^"]+)" cy="([^"]+)"[^>]*class="collision"/.exec(svg);
      assertLike(readAxes(svg)(cx, cy), [3, 2.25 * up], 1e-3);
    });
  }

  it('marks each bounce and each solution, and plots a vertical jump over time', async () => {
    assert.equal(countMatches(await plot('/bounce', { duration: 4, distance: 20 }),
      'class="bounce"'), 6);
    assert.equal(countMatches(await plot('/aim', { target: [20, 5], speed: 20 }),
      'class="arc"'), 2);
    assert.match(
      await plot('/aim', { target: [20, 5], speed: 1 }),
      /out of reach.*class="target"/s,
    );
    assert.match(await plot('/jump', { height: 3, apex_time: 0.5 }), />time \(s\)</);
  });
});
