// Checks that a program written against the released version still works: it sends the same
// requests to that version and to the current build, and compares the replies. The environment
// variable SEED chooses other requests, and SCALE multiplies their number.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { after, before, describe, it } from 'node:test';
import { seeded, times } from '../support/random.js';
import { noRelease, releaseBinary, releaseRoot } from '../support/release.js';
import { cleanEnvironment, launch, root, runArcd, startService } from '../support/service.js';
import { games, gamesFolder, noGames } from '../tiled/games.js';
import { changes } from './changes.js';
import { differences, valueAt } from './differences.js';
import { levelRequest } from './maps.js';
import { asForm, requestTo, routes, solvers } from './requests.js';

const seed = Number(process.env.SEED ?? 1);
const scale = Number(process.env.SCALE ?? 1);

/** Returns the parts of a reply that a program can rely on. */
const observable = ({ status, headers, text, body }) => ({
  status,
  type: headers.get('content-type'),
  allow: headers.get('allow') ?? undefined,
  body: body ?? text,
});

describe('the release', { skip: noRelease }, () => {
  let released, current;
  before(async () => {
    [released, current] = [await launch(releaseBinary, ['--port', '0']), await startService()];
  });
  after(() => Promise.all([released.stop(), current.stop()]));

  const sendToBoth = (send) =>
    Promise.all([released, current].map(async (server) => observable(await send(server))));

  /**
   * Runs `sendRequests`, which passes each pair of replies to the callback that it is given. Fails
   * if a pair differs in a way that changes.js does not list, and reports how often each listed
   * change occurred.
   */
  async function compareReplies(test, sendRequests) {
    const counts = { same: 0 };
    const failures = [];
    await sendRequests(async (path, request, [oldReply, newReply]) => {
      const changed = differences(oldReply, newReply);
      const pair = { request, before: oldReply, after: newReply, changed, released, current };
      let kind = changed.length ? undefined : 'same';
      for (const { name, route, applies } of changes) {
        if (!kind && route === path && await applies(pair)) kind = name;
      }
      if (kind) return void (counts[kind] = (counts[kind] ?? 0) + 1);
      const [first] = changed;
      const show = (reply) => String(JSON.stringify(valueAt(reply, first))).slice(0, 400);
      failures.push(`${path} ${JSON.stringify(request)}\n`
        + `  ${first}: ${show(oldReply)}\n  is ${show(newReply)}`);
    });
    for (const [kind, count] of Object.entries(counts)) test.diagnostic(`${count}: ${kind}`);
    assert.ok(!failures.length,
      `${failures.length} replies differ:\n${failures.slice(0, 8).join('\n')}`);
    assert.ok(counts.same > 0);
  }

  for (const [path, { count }] of Object.entries(routes)) {
    it(`answers ${path} as it did`, (test) => compareReplies(test, async (checkPair) => {
      const random = seeded(seed);
      for (let i = 0; i < count * scale; i++) {
        const request = requestTo(random, path);
        const send = [
          (server) => server.send(`${path}?${asForm(request)}`),
          (server) => server.post(path, asForm(request)),
        ][i % 10] ?? ((server) => server.post(path, request));
        await checkPair(path, request, await sendToBoth(send));
      }
    }));

    it(`answers batches to ${path} as it did`, (test) => compareReplies(test, async (checkPair) => {
      const random = seeded(-seed);
      for (let i = 0; i < count / 40 * scale; i++) {
        const items = times(random.below(9), () => requestTo(random, path));
        const shared = solvers.includes(path) ? { decimals: 3 } : { fps: 30 };
        const replies = await sendToBoth((server) =>
          server.post(`${path}?${asForm(shared)}`, items));
        assert.deepEqual(replies.map(({ body }) => body.length), [items.length, items.length]);
        for (const [index, item] of items.entries()) {
          const itemReplies = replies.map((reply) => ({ ...reply, body: reply.body[index] }));
          await checkPair(path, { ...shared, ...item }, itemReplies);
        }
      }
    }));
  }

  it('imports levels as it did, and accepts the levels that the release imported', (test) =>
    compareReplies(test, async (checkPair) => {
      const random = seeded(seed);
      for (let i = 0; i < 2000 * scale; i++) {
        const [query, file] = levelRequest(random);
        const [oldReply, newReply] = await sendToBoth((server) =>
          server.post(`/level?${query}`, file));
        await checkPair('/level', { query, file }, [oldReply, newReply]);
        if (oldReply.status !== 200) continue;

        const path = random.pick(solvers);
        const request = {
          ...{
            '/jump': { height: 40, apex_time: 0.4, horizontal_speed: random.pick([-70, 90]) },
            '/bounce': { distance: 60, duration: 2, peak_height: 30 },
            '/throw': { velocity: [50, -90], gravity: 300 },
            '/aim': { target: [64, 64], gravity: 300 },
          }[path],
          level: oldReply.body,
          origin: [8 * random.below(16), 16 * random.below(9)],
          body: random.maybe([6, 10]),
          fps: 5,
        };
        const replies = await sendToBoth((server) => server.post(path, request));
        assert.ok(!replies[1].body.field?.startsWith('level'), replies[1].body.detail);
        await checkPair(path, request, replies);
      }
    }));

  it('keeps the solids of the games that it guessed right', { skip: noGames }, () => {
    for (const { name, local } of games().filter(({ right_today }) => right_today)) {
      const args = ['level', ...local.map((file) => `${gamesFolder}/${file}`)];
      const [oldReply, newReply] = [spawnSync(releaseBinary, args), runArcd(args)];
      assert.deepEqual(JSON.parse(newReply.stdout).solids, JSON.parse(oldReply.stdout).solids,
        name);
    }
  });

  it('answers the other routes, and refuses bad requests, as it did', async () => {
    const senders = [
      ...['/engines', '/healthz', '/level', '/nowhere'].map((path) => (s) => s.send(path)),
      ...['/jump', '/engines'].map((path) => (s) => s.send(path, { method: 'DELETE' })),
      ...['text/csv', 'image/svg+xml', 'text/html'].map((accept) => (s) =>
        s.post('/jump', { g: 24, v0: 12 }, { accept })),
      ...['', '7', '{', '{"g":1,}', '[{},', 'g=%zz', ' '.repeat(5 << 20), times(1001, () => ({}))]
        .map((body) => (s) => s.post('/jump', body)),
    ];
    for (const send of senders) {
      const [oldReply, newReply] = await sendToBoth(send);
      // A 404 lists the routes, and /play is not in the release.
      if (newReply.status === 404) {
        newReply.body.detail = newReply.body.detail.replace('/play, ', '');
      }
      assert.deepEqual(differences(oldReply, newReply), [], String(send));
    }
  });

  it('still has every metric, path, field and export', async () => {
    const missingNames = (old, now) => old.filter((name) => !now.includes(name));
    const metrics = await sendToBoth((server) => server.send('/metrics'));
    assert.deepEqual(missingNames(...metrics.map(({ body }) => body.match(/^# TYPE .*/gm))), []);

    const names = ({ schemas }, { $ref, properties = {}, items, allOf = [] }, path) => [
      ...$ref ? names({ schemas }, schemas[$ref.split('/').at(-1)], path) : [],
      ...[...allOf, items ?? []].flat().flatMap((part) => names({ schemas }, part, path)),
      ...Object.entries(properties).flatMap(([name, schema]) =>
        [`${path}.${name}`, ...names({ schemas }, schema, `${path}.${name}`)]),
    ];
    const documents = await sendToBoth((server) => server.send('/openapi.json'));
    assert.deepEqual(missingNames(...documents.map(({ body: { paths, components } }) => [
      ...Object.entries(paths).flatMap(([path, item]) =>
        Object.values(item).map(({ operationId }) => `${path} ${operationId}`)),
      ...Object.entries(components.schemas).flatMap(([name, schema]) =>
        [name, ...names(components, schema, name)]),
    ])), []);

    const clients = await Promise.all([`${releaseRoot}/`, root].map((folder) =>
      import(`${folder}api/client/client.js`)));
    assert.deepEqual(missingNames(...clients.map(Object.keys)), []);
    assert.deepEqual(
      missingNames(...clients.map((client) => Object.keys(client.createClient()))), []);
  });

  it('gives the same exit status and output from its commands', () => {
    const flags = (help) => help.match(/--[a-z-]+|ARCD_[A-Z_]+/g);
    const run = (args, input) => [
      spawnSync(releaseBinary, args, { input, encoding: 'utf8', env: cleanEnvironment }),
      runArcd(args, { input }),
    ];
    const [oldReply, newReply] = run(['--help']).map(({ stdout }) => flags(stdout));
    assert.deepEqual(oldReply.filter((flag) => !newReply.includes(flag)), []);

    const cave = `${root}api/examples/cave.tmx`;
    const hero = `character=@${root}api/examples/hero.json`;
    for (const [args, input] of [
      [['jump', 'g=24', 'v0=12']], [['jump', 'g=24']], [['jump', 'oops']], [['engines']],
      [['bounce', '-'], '[{"distance":3,"duration":1},{}]'], [['aim', 'target=[1,2]']],
      [['level', `${root}tests/fixtures/levels/features.tmx`]], [['level']], [['level', 'none']],
      [['throw', 'velocity=[1,2]']], [['reach', cave]], [['reach', 'none', hero]],
      [['reach', cave, hero, 'goals=Nothing', 'format=json']],
      [['--port', 'x']], [['--nothing']], [['--version']],
    ]) {
      const results = run(args, input).map(({ status, stdout }) =>
        ({ status, stdout: /^[[{]/.test(stdout) ? JSON.parse(stdout) : stdout }));
      assert.deepEqual(differences(...results), [], args.join(' '));
    }

    // With the changelog's upgrade step, `arcd reach` gives the verdicts that it gave.
    const upgrade = ['separate_runs=true', 'exit_mode=interact'];
    for (const places of [['goals=Coin'], ['goals=Coin', 'exit=Door']]) {
      const args = ['reach', cave, hero, ...places, 'format=json'];
      const results = [run(args)[0], runArcd([...args, ...upgrade])].map(({ status, stdout }) => {
        const { complete, goals } = JSON.parse(stdout);
        return { status, complete, goals: goals.map((goal) => [goal.reached, goal.dead_end]) };
      });
      assert.deepEqual(...results, args.join(' '));
    }
  });
});
