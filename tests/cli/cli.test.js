// Tests the command-line flags, the one-shot commands and the health check.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { binary, launch, runArcd, startService } from '../support/service.js';
import { assertLike, withService } from '../support/suite.js';

const oneLineError = (pattern) => new RegExp(`^arcd: [^\\n]*${pattern}[^\\n]*\\n$`);

withService('the command line', (service) => {
  it('prints the reply that the server gives', async () => {
    const request = '{"height":3,"apex_time":0.5}';
    for (const [args, input, path] of [
      [['jump', 'height=3', 'apex_time=0.5'], '', '/jump?height=3&apex_time=0.5'],
      [['jump', '-', 'fps=9999'], request, '/jump?height=3&apex_time=0.5&fps=9999'],
      [
        ['bounce', 'duration=1e+0', 'distance=2', 'format=csv'],
        '',
        '/bounce?duration=1&distance=2&format=csv',
      ],
      [['aim', 'target=[20, 5]'], '', '/aim?target.x=20&target.y=5'],
      [['engines'], '', '/engines'],
    ]) {
      assertLike(runArcd(args, { input }), {
        status: 0,
        stderr: '',
        stdout: (await service.send(path)).text,
      });
    }
  });

  it('prints the problem and exits with 1 for a bad request', () => {
    const { status, stdout } = runArcd(['jump', 'height=3&apex_time=0.5']);
    assertLike([status, JSON.parse(stdout)], [1, { code: 'invalid', field: 'height' }]);
  });

  it('has --help and --version', async () => {
    const { version } = (await service.send('/healthz')).body;
    assertLike(runArcd(['--version']), { status: 0, stdout: `arcd ${version}\n` });
    assertLike(runArcd(['jump', '--help']), { status: 0, stdout: /^Usage.*--cors-origin/s });
  });

  for (const [args, env, cause] of [
    [['--prot', '1'], {}, 'unknown flag "--prot"'],
    [['jmup'], {}, 'unknown command "jmup"'],
    [['--port'], {}, '--port needs a value'],
    [['--port=65536'], {}, 'from 0 to 65535'],
    [['--threads', '0'], {}, '--threads must be'],
    [['--cors-origin', 'https://a.example/'], {}, 'no path'],
    [['--cors-origin', 'https://a.example\r\nX: y'], {}, 'control character'],
    [[], { ARCD_ACCESS_LOG: 'maybe' }, 'ARCD_ACCESS_LOG must be true or false'],
    [[], { PORT: 'http' }, 'PORT must be'],
    [['jump', 'height'], {}, 'expected NAME=VALUE'],
  ]) {
    it(`exits with 2 and a one-line error: ${cause}`, () => {
      assertLike(runArcd(args, { env }), { status: 2, stdout: '', stderr: oneLineError(cause) });
    });
  }

  it('says in one line that its port is in use', () => {
    const expected
      = { status: 1, stderr: oneLineError(`port ${service.port}: Address already in use`) };
    assertLike(runArcd(['--port', `${service.port}`]), expected);
  });

  it('prefers --port to ARCD_PORT, and ARCD_PORT to PORT', async () => {
    const usedPort = `${service.port}`;
    for (const [args, env] of [
      [['--port=0'], { ARCD_PORT: usedPort }],
      [[], { ARCD_PORT: '0', PORT: usedPort }],
      [[], { ARCD_PORT: 'tcp://arcd:80', PORT: '0' }],
    ]) {
      const other = await launch(binary, args, { env });
      assert.match(other.output.stderr, /^listening on http:\/\/127\.0\.0\.1:\d+\n$/);
      await other.stop();
    }
  });

  it('passes the health check while a server runs, and fails it afterwards', async () => {
    const other = await startService();
    const probe = () =>
      runArcd(['healthcheck'], { env: { ARCD_HOST: '0.0.0.0', PORT: `${other.port}` } });
    assertLike(probe(), { status: 0, stdout: 'ok\n' });
    await other.stop();
    assertLike(probe(), { status: 1, stderr: oneLineError('no healthy server') });
  });

  it('serves IPv6', async (t) => {
    const other = await startService(['--host', '::1']).catch((error) => error);
    if (/cannot listen/.test(other.message)) return t.skip('this machine has no IPv6 loopback');
    assert.match(other.url, /^http:\/\/\[::1\]:\d+$/);
    assertLike(await other.solve('/jump', { height: 3, apex_time: 0.5 }), { gravity: -24 });
    assertLike(runArcd(['healthcheck', '--host', '[::1]', '--port', `${other.port}`]), {
      status: 0,
    });
    await other.stop();
  });
});
