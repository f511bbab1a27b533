// Tests the forms in which a request can be sent, and the errors for requests that are malformed or
// invalid.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { runArcd } from '../support/service.js';
import { assertLike, assertProblem, withService } from '../support/suite.js';

const basicJump = { height: 3, apex_time: 0.5 };
const jumpJson = '{"height": 3,\n"apex_time": 0.5}';
const utf16 = (string) => Buffer.from(string, 'utf16le');

withService('request handling', (service) => {
  for (const [name, body, headers] of [
    ['JSON that is labelled a form', jumpJson,
      { 'Content-Type': 'application/x-www-form-urlencoded' }],
    ['JSON with white space and CRLF', `\r\n\t ${jumpJson.replace('\n', '\r\n')}\r\n`],
    ['JSON with a byte-order mark', `\uFEFF${jumpJson}`],
    ['UTF-16', utf16(`\uFEFF${jumpJson}`)],
    ['big-endian UTF-16', utf16(`\uFEFF${jumpJson}`).swap16()],
    ['UTF-16 without a byte-order mark', utf16(jumpJson)],
    ['UTF-32', new Uint8Array(Uint32Array.from(jumpJson, (letter) => letter.charCodeAt(0)).buffer)],
    ['a form', 'height=3&apex_time=.5&fps=\n'],
    ['a form with an exponent', 'height=0.3e+1&apex%5Ftime=+0.5'],
    ['field names in other letter cases and with other separators',
      { 'HEIGHT': 3, 'Apex-Time': 0.5, 'yAxis': 'UP' }],
    ['aliases', { g: -24, v0: 12, timeToApex: 0.5 }],
    ['numbers as text', { height: ' 3.0 ', apex_time: '5e-1', frames: 'TRUE' }],
    ['null and empty fields', { ...basicJump, gravity: null, v0: '', release: null, events: [] }],
  ]) {
    it(`reads ${name}`, async () => {
      const reply = await service.post('/jump', body, headers);
      assert.equal(reply.text, (await service.post('/jump', basicJump)).text);
      assertLike(reply.body, { gravity: -24 });
    });
  }

  it('reads a query, with dots for nesting and JSON for lists', async () => {
    const events = [
      { time: 0.1, horizontal_speed: 2 },
      { time: 0.7, height: 1 },
    ];
    const request = { ...basicJump, release: { time: 0.2, max_speed: 1 }, origin: [1, 2], events };
    const expected = (await service.post('/jump', request)).text;
    const start = '/jump?height=3&apex_time=0.5&release.time=0.2&release.max_speed=1';
    for (const rest of [
      'origin.x=1&origin.y=2&events.1.time=0.7&events.0.time=0.1&events.0.horV=2&events.1.height=1',
      `origin=[1,2]&events=${encodeURIComponent(JSON.stringify(events))}`,
      `origin.0=1&origin.1=2&events=${encodeURIComponent(JSON.stringify(events))}`,
    ]) {
      assert.equal((await service.send(`${start}&${rest}`)).text, expected);
    }
  });

  it('reads a number of any length', async () => {
    const zeros = '0'.repeat(5000);
    const body = (height) => `{"height":${height},"apex_time":0.5}`;
    assertLike(await service.solve('/jump', body(`3.${zeros}`)), { gravity: -24 });
    assertProblem(await service.post('/jump', body(`3${zeros}`)),
      { code: 'limit', field: 'height' });
  });

  it('lets the body override the query, field by field', async () => {
    const path = '/jump?height=9&timeToApex=0.5&release.time=0&release.max_speed=1';
    const reply = await service.solve(path, {
      Height: 3,
      apex_time: null,
      release: { max_speed: 6 },
    });
    assertLike(reply, { height: 3, apex_time: 0.5, apex: { y: 0.75 } });
  });

  it('answers a batch in order, with a problem for each item that fails', async () => {
    const batch = [
      basicJump,
      { height: -1 },
      7,
      { height: 4, g: 2 },
      { ...basicJump, format: 'csv' },
      null,
    ];
    assertLike(await service.solve('/jump?fps=2', batch), [
      { gravity: -24, frames: { length: 3 } },
      { status: 422, code: 'invalid', field: 'height' },
      { status: 422, code: 'invalid', detail: /must be a JSON object, not a number/ },
      { apex_time: 2 },
      { status: 422, code: 'conflict', field: 'format' },
      { status: 422, code: 'invalid' },
    ]);
    assert.deepEqual(await service.solve('/jump', []), []);
  });

  for (const [body, line, column, detail] of [
    ['{"height": 3,\n "apex_time": 0.5,\n}', 2, 18, /trailing comma/],
    ['{"height": 3,, "fps": 30}', 1, 14, /stray comma/],
    ['[{"height": 3},]', 1, 15, /trailing comma/],
    ['{\r\n  // up\r\n}', 2, 3, /comment/],
    ['```json\n{}\n```', 1, 1, /code fence/],
    ['/* jump */ {}', 1, 1, /comment/],
    ['{\'height\': 3}', 1, 2, /single quotes/],
    ['\'{"height": 3}\'', 1, 1, /single quotes/],
    ['{“height”: 3}', 1, 2, /curly quotes/],
    ['{height: 3}', 1, 2, /without double quotes/],
    ['{"height": 3} x', 1, 15, /text after the value/],
    ['{}{}', 1, 3, /text after the value/],
    ['{"height": 3,5}', 1, 14, /decimal comma/],
    ['{"é": 03}', 1, 8, /leading zero/],
    ['{"height": 1.}', 1, 14, /digit after its point/],
    ['{"height": .5}', 1, 12, /start with a digit/],
    ['{"height": NaN}', 1, 12, /NaN/],
    ['{"frames": False}', 1, 12, /lower case/],
    ['{"height": 3', 1, 13, /truncated/],
    ['{"frames": tru', 1, 15, /truncated/],
    ['{"height\\u0000x": 3}', 1, 9, /u0000/],
    ['{"\\ud800": 3}', 1, 3, /surrogate/],
    ['{"\\uZZZZ": 3}', 1, 3, /backslash/],
    ['{"height":\0 3}', 1, 11, /control character/],
    [Buffer.from('{"h\xe9": 3}', 'latin1'), 1, 4, /not UTF-8/],
    ['just words', 1, 1, /expected a value/],
  ]) {
    it(`gives the position and cause of the error in ${JSON.stringify(String(body))}`, async () => {
      const reply = await service.post('/jump', body);
      assertProblem(reply, { status: 400, code: 'malformed', line, column, detail });
      assert.ok(reply.body.detail.includes(`line ${line}, column ${column}`));
    });
  }

  for (const [body, code, field, detail] of [
    [{ hieght: 3 }, 'unknown_field', 'hieght', /did you mean height\?/],
    [{ jump_height: 3 }, 'unknown_field', 'jump_height', /did you mean height\?/],
    [{ release: { tiem: 1 } }, 'unknown_field', 'release.tiem', /did you mean time\?/],
    [{ '"<b>\n\\': 1 }, 'unknown_field', '"<b>\n\\', /not a known field/],
    [{ ['é'.repeat(500)]: 1 }, 'unknown_field', /^é+$/, /not a known field/],
    ['{"height": 3, "height": 3}', 'conflict', 'height', /repeated/],
    [{ g: 3, gravity: 3 }, 'conflict', 'gravity', /"g" and "gravity"/],
    ['height=3&height=4', 'conflict', 'height', /repeated/],
    ['engine=matter&engine.damping=0', 'conflict', 'engine', /write engine\.name/],
    [{ height: '3,5' }, 'invalid', 'height', /comma/],
    [{ height: '3 m' }, 'invalid', 'height', /plain number/],
    [{ height: 'NaN' }, 'invalid', 'height', /plain number/],
    [{ height: '0x10' }, 'invalid', 'height', /plain number/],
    [{ height: '12f' }, 'invalid', 'height', /plain number/],
    [{ height: true }, 'invalid', 'height', /must be a number, not true/],
    [{ height: 0 }, 'invalid', 'height', /above 0/],
    [{ gravity: 0 }, 'invalid', 'gravity', /not be 0/],
    ['{"height": 1e999}', 'limit', 'height', /1e9/],
    [{ frames: 2 }, 'invalid', 'frames', /true or false/],
    [{ y_axis: 'left' }, 'invalid', 'y_axis', /one of up, down/],
    [{ release: 0.1 }, 'invalid', 'release', /must be an object/],
    [{ apex_hang: { speed: 1 } }, 'missing', 'apex_hang.gravity_multiplier', /required/],
    [{ events: { time: 1 } }, 'invalid', 'events', /must be a list/],
    ['events.1.time=1', 'invalid', 'events', /numbered from 0/],
    [{ frame_times: [0.1, 0] }, 'invalid', 'frame_times.1', /above 0/],
    [{ ...basicJump, frame_times: [] }, 'invalid', 'frame_times', /empty/],
    [{ ...basicJump, frame_times: [0.1], fps: 30 }, 'conflict', 'frame_times', /place of fps/],
    [{ height: 3, apex_time: '9f', frame_times: [0.1] }, 'missing', 'fps', /12f/],
  ]) {
    it(`names the field in ${JSON.stringify(body).slice(0, 60)}`, async () => {
      assertProblem(await service.post('/jump', body), { code, field, detail });
    });
  }

  it('refuses a body or a query that it cannot decode', async () => {
    const multipart = new FormData();
    multipart.set('height', '3');
    const malformed = (detail) => ({ status: 400, code: 'malformed', detail });
    assertProblem(
      await service.send('/jump', { method: 'POST', body: multipart }),
      malformed(/multipart/),
    );
    assertProblem(
      await service.post('/jump', jumpJson, { 'Content-Encoding': 'gzip' }),
      malformed(/gzip/),
    );
    assertProblem(await service.post('/jump', utf16(jumpJson).subarray(0, 9)), malformed(/UTF-16/));
    assertProblem(await service.send('/jump?height=%zz'), malformed(/%25/));
    assertProblem(await service.send('/jump?height%00x=3'), malformed(/NUL/));
    assertProblem(await service.send('/jump?height=%e9'), malformed(/UTF-8/));
  });

  it('answers 404 and 405 as problems', async () => {
    for (const path of ['/jumps', '/jump%00x', '/editor/../../Makefile', '/jump/']) {
      assertProblem(await service.send(path), {
        status: 404,
        code: 'not_found',
        detail: /\/jump,/,
      });
    }
    for (const [method, path, allow] of [
      ['PUT', '/jump', 'GET, HEAD, POST, OPTIONS'],
      ['GET', '/level', 'POST, OPTIONS'],
      ['POST', '/openapi.json', 'GET, HEAD, OPTIONS'],
      ['DELETE', '/metrics', 'GET, HEAD, OPTIONS'],
    ]) {
      const reply = await service.send(path, { method });
      assertProblem(reply, { status: 405, code: 'method_not_allowed' });
      assert.equal(reply.headers.get('allow'), allow);
    }
  });

  it('lets any origin read every reply, including errors', async () => {
    const headers = { Origin: 'https://editor.example' };
    for (const reply of [
      await service.post('/jump', basicJump, headers),
      await service.post('/jump', '{', headers),
      await service.post('/jump', ' '.repeat(5 << 20), headers),
      await service.send('/nowhere', { headers }),
      await service.send('/healthz', { method: 'PUT', headers }),
    ]) {
      assert.equal(reply.headers.get('access-control-allow-origin'), '*');
    }
    const preflightHeaders
      = { ...headers, 'Access-Control-Request-Headers': 'content-type,x-trace' };
    const preflight = await service.send('/jump', { method: 'OPTIONS', headers: preflightHeaders });
    assert.equal(preflight.status, 204);
    assertLike(Object.fromEntries(preflight.headers), {
      'access-control-allow-origin': '*',
      'access-control-allow-methods': /POST/,
      'access-control-allow-headers': 'content-type,x-trace',
      'access-control-max-age': '86400',
    });
  });
});

for (const origins of ['https://a.example, HTTP://B.Example:81', ' HTTP://B.Example:81 ']) {
  withService(`--cors-origin "${origins}"`, (service) => {
    it('allows the caller\'s origin only if it is listed', async () => {
      for (const [origin, allowed] of [
        ['http://b.example:81', true],
        ['http://b.example', false],
      ]) {
        const { headers } = await service.send('/healthz', { headers: { Origin: origin } });
        assert.equal(headers.get('access-control-allow-origin'), allowed ? origin : null);
        assert.match(headers.get('vary'), /Origin/);
      }
    });

    it('is refused with a trailing slash', () => {
      const outcome = runArcd(['--port', '0', '--cors-origin', `${origins.trim()}/`]);
      assertLike(outcome, { status: 2, stderr: /no path/ });
    });
  }, ['--cors-origin', origins]);
}
