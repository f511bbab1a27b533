// Real replies against the served description. tests/unit/test_openapi.c covers the request fields.
import Ajv from 'ajv/dist/2020.js';
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { before, it } from 'node:test';
import { advancedPlays, advancedSearches } from '../support/advanced.js';
import { root } from '../support/service.js';
import { sketch } from '../support/sketch.js';
import { withService } from '../support/suite.js';
import { map, objects, times } from '../tiled/maps.js';

const solids = [{ x: 1, y: -9, width: 1, height: 99 }];
const wall = { solids, hazards: [{ ...solids[0], x: 0.1 }] };
const floorGrid = { rows: ['..', '##'], tile_size: 8, legend: { '#': 'solid' } };
const fixture = (name) => readFileSync(`${root}tests/fixtures/levels/${name}`, 'utf8');
const withLadder = JSON.stringify({
  jsonVersion: '1.5.3',
  defs: {
    layers: [{ uid: 1, identifier: 'Ground', intGridValues: [{ value: 2, identifier: 'ladder' }] }],
  },
  levels: [
    {
      identifier: 'A',
      pxWid: 16,
      pxHei: 8,
      layerInstances: [
        {
          __identifier: 'Ground',
          __type: 'IntGrid',
          __cWid: 2,
          __cHei: 1,
          __gridSize: 8,
          layerDefUid: 1,
          intGridCsv: [1, 2],
        },
      ],
    },
  ],
});

/** Between them, the replies have every member that is described. */
const calls = [
  [
    '/jump',
    { height: 3, apex_time: '30f', min_height: 1, engine: 'godot3_rigid', horV: 4, level: wall },
  ],
  [
    '/jump',
    {
      height: 3,
      gravity: 9,
      events: [
        { time: 0.1, height: 1 },
        { time: 0.2, cut: 1 },
        { time: 99, height: 1 },
      ],
      level: { solids: [{ x: -1, y: 2, width: 2, height: 1, one_way: true }] },
    },
  ],
  [
    '/jump',
    [
      { height: 3, gravity: 9, frames: false },
      { height: 3, gravity: 9, landing_height: 4 },
    ],
  ],
  ...[{ max_speed: 1 }, { velocity_multiplier: 0.5 }, { gravity_multiplier: 2 }].map((cut) => [
    '/jump',
    {
      height: 3, gravity: 9, max_fall_speed: 5, engine: 'verlet', release: { time: 0.1, ...cut },
      air_control: { acceleration: 1, max_speed: 2 },
      events: [{ time: 0.2, height: 1, press: true, horV: 1 }, { time: 0.3, release: true },
        { time: 0.4, steer: 1 }],
    },
  ]),
  ['/controller', { character: { jump: { g: 9, v0: 4 }, run_speed: 5 }, engine: 'godot4' }],
  // Two coins on branches that cannot both be taken, and one behind the exit.
  ['/reach', {
    level: sketch(['#   S   #', '#   #   #', '#   #   #', '#   #   #', '#   #   #', '#o  #  o####',
      '### # ###  #', '#        Eo#', '############']),
    character: { jump: { height: 20, apex_time: 0.2 }, run_speed: 60, body: [10, 14] },
    goals: 'Coin', exit: 'Exit', separate_runs: true,
  }],
  // The engine's frames get onto this step, and the exact curve does not, so the link is traced.
  ['/reach', {
    level: sketch(['S#', '##']),
    character: { jump: { height: 14, apex_time: 0.2 }, run_speed: 60, body: [10, 14] },
    engine: 'explicit_euler', fps: 15,
  }],
  ['/reach', {
    level: sketch(['      E', 'S     #', '##  ###']),
    character: { jump: { height: 20, apex_time: 0.2 }, run_speed: 80, body: [10, 14] },
    exit: 'Exit', min_slack: 20,
  }],
  ['/reach', {
    level: sketch(['      o ', '        ', '        ', ' o      ', '        ', '    -  E',
      'HS      ', '###     ', '        ', '        ', '        ', '  #o#   ', '  ###   ']),
    character: { jump: { height: 33, apex_time: 0.3 }, run_speed: 90, body: [8, 12] },
    goals: ['Coin', [0, -99]],
    exit: 'Exit',
    min_slack: 0.1,
  }],
  ['/reach', {
    level: sketch(['-', '', '', 'S', '#']),
    character: { jump: { height: 33, apex_time: 0.3 }, run_speed: 90 },
  }],
  ['/play', {
    level: sketch(['S o E', '#####']),
    character: { jump: { height: 33, apex_time: 0.3 }, run_speed: 90, body: [8, 12] },
    goals: 'Coin',
    exit: 'Exit',
    passages: { from: [0, 100], to: [8, 100] },
    platforms: { at: { x: 0, y: 200, width: 8, height: 4 }, path: [[0, 0], [8, 0]], speed: 5 },
    inputs: [{ frames: 60, stick: 1 }],
    layout: true,
  }],
  ...advancedSearches.map((request) => ['/reach', request]),
  ...advancedPlays.map((request) => ['/play', request]),
  ['/jump', '{,'],
  ['/bounce', { duration: 4, distance: 20, profile: 'classic' }],
  ['/aim', { target: [20, 5], speed: 20, level: wall, engine: 'box2d' }],
  ['/throw', { velocity: [4, 5], level: wall }],
  ['/throw', { start_height: 2 }],
  ['/throw', { up_axis: 'z', velocity: [4, 1, 5], start_height: 1, restitution: 0, level: wall,
    rolling_friction: 0.1, origin: [0.5, 0, 0] }],
  ['/throw', { up_axis: 'z', velocity: [4, 1, 5], level: wall }],
  ['/aim', { target: [20, 5, 3], speed: 20, up_axis: 'z', engine: 'cannon' }],
  ['/bounce', { duration: 1, distance: 2, language: 'c' }],
  ['/bounce', { duration: 1, scatter: { count: 2, max_distance: 3 }, up_axis: 'z', language: 'c',
    snap: 'floor', level: { solids } }],
  ['/throw', { origin: [1.5, 0, 0], up_axis: 'z', level: wall }],
  ['/level', fixture('features.tmx')],
  ['/level', withLadder],
  ['/level', fixture('links.tmx')],
  ['/level?join=true', fixture('rooms.ldtk')],
  ['/level?markers=Things', fixture('roles.tmx')],
  ['/level', map([objects('A', times(201, (i) => ({ name: `${i}` })))])],
  ['/level', { grid: floorGrid }],
  ['/level', { grid: { ...floorGrid, legend: {} } }],
  ['/jump', { height: 3, gravity: 9, level: { grid: floorGrid }, origin: [4, 12] }],
  ...Object.entries({
    '/jump': { height: 3, gravity: 9 },
    '/bounce': { distance: 4, duration: 1 },
    '/throw': { velocity: [1, -1] },
    '/aim': { target: [9, 0] },
  }).map(([path, request]) => [path, { ...request, level: { grid: floorGrid }, snap: 'floor' }]),
  ['/engines'],
  ['/healthz'],
];

withService('openapi.json', (service) => {
  let api;
  const ajv = new Ajv({ allowUnionTypes: true, strictTypes: false, strictTuples: false });
  before(async () => {
    api = (await service.send('/openapi.json')).body;
    ajv.addVocabulary(['x-alias', ...Object.keys(api)]).addSchema(api, 'api');
  });

  const resolve = (node) =>
    node.$ref
      ? node.$ref
          .split('/')
          .slice(1)
          .reduce((at, key) => at[key], api)
      : node;
  const partsOf = (schema) => [schema, ...(schema.allOf ?? []).map(resolve).flatMap(partsOf)];
  const validator = (schema) =>
    ajv.compile(JSON.parse(JSON.stringify(schema).replaceAll('"#/', '"api#/')));

  /** Fails on a member that is not described; notes in `described` which ones were seen. */
  function walk(value, node, described, path) {
    const schema = resolve(node);
    if (schema.oneOf) {
      walk(
        value,
        schema.oneOf.find((choice) => validator(choice)(value)),
        described,
        path,
      );
    } else if (Array.isArray(value)) {
      for (const item of value) walk(item, schema.items, described, `${path}[]`);
    } else if (typeof value === 'object' && schema.properties) {
      const parts = partsOf(schema);
      for (const part of parts) if (!described.has(part)) described.set(part, new Set());
      for (const [name, member] of Object.entries(value)) {
        const owner = parts.find((part) => name in part.properties);
        assert.ok(owner, `${path}.${name} is not described`);
        described.get(owner).add(name);
        walk(member, owner.properties[name], described, `${path}.${name}`);
      }
    }
  }

  it('describes every member of real replies, and no member that never comes', async () => {
    const described = new Map();
    for (const [path, request] of calls) {
      const reply = await (request ? service.post(path, request) : service.send(path));
      const { responses } = api.paths[path.split('?')[0]][request ? 'post' : 'get'];
      const { content } = resolve(responses[reply.status] ?? responses.default);
      const { schema } = content[reply.headers.get('content-type')];
      const validate = validator(schema);
      assert.ok(validate(reply.body), `${path}: ${ajv.errorsText(validate.errors)}`);
      walk(reply.body, schema, described, path);
    }
    for (const [schema, seen] of described) {
      assert.deepEqual([...seen].sort(), Object.keys(schema.properties).sort());
    }
  });

  it('names the link kinds, events and warning of moves, doors and platforms', async () => {
    const solveAll = (path, requests) =>
      Promise.all(requests.map((request) => service.solve(path, request)));
    const searches = await solveAll('/reach', advancedSearches);
    const plays = await solveAll('/play', advancedPlays);
    const { Reach, Play, Guessed } = api.components.schemas;
    const moves = ['wall_jump', 'dash', 'drop_through'];
    for (const [items, schema, kinds] of [
      [searches.flatMap(({ links }) => links), Reach.properties.links, [...moves, 'ride']],
      [plays.flatMap(({ events }) => events), Play.properties.events,
        [...moves, 'ledge_grab', 'key', 'door', 'platform']],
    ]) {
      for (const kind of kinds) {
        assert.ok(items.some((item) => item.kind === kind), `no reply has the kind ${kind}`);
        assert.ok(schema.items.properties.kind.enum.includes(kind), `${kind} is not described`);
      }
    }
    const { code } = searches[0].warnings.find(({ detail }) => detail.includes('Elevator'));
    assert.ok(Guessed.description.includes(`\`${code}\``), `${code} is not described`);
  });

  it('describes a batch with defaults', () => {
    const { schema } = api.paths['/aim'].post.requestBody.content['application/json'];
    assert.ok(validator(schema)({ defaults: { target: [1, 2] }, items: [{ speed: 9 }] }));
    assert.ok(!validator(schema)({ defaults: { target: [1, 2] }, items: [{ speed: -9 }] }));
  });

  it('lists only paths that answer, with examples that work', async () => {
    assert.equal(api.openapi, '3.1.0');
    for (const [path, { get, post }] of Object.entries(api.paths)) {
      const { schema, example } = post?.requestBody.content['application/json'] ?? {};
      if (example) {
        assert.ok(validator(schema)(example), `the example of ${path} fits its schema`);
        await service.solve(path, example);
      } else if (get) {
        const reply = await service.send(path);
        assert.ok(
          get.responses[reply.status].content[reply.headers.get('content-type').split(';')[0]],
          path,
        );
      }
    }
  });
});
