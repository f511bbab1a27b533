// Tests throws with three numbers, `target`, `wind` and `rolling_friction` by worked examples. An
// expected value that is not derived in a comment comes from the specification.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { pointAt } from '../../api/client/client.js';
import { runArcd } from '../support/service.js';
import { assertLike, assertProblem, column, withService } from '../support/suite.js';
import { box } from '../tiled/maps.js';

const level = (...solids) => ({ solids });
const line = (...points) => ({ points, open: true });
const loot = {
  up_axis: 'z', origin: [100, 200, 0], target: [130, 240, 0], duration: 0.8, peak_height: 24,
};

withService('throws with three numbers', (service) => {
  const solve = (path, request) => service.solve(path, { gravity: 10, ...request });

  it('aims at a still and at a moving target', async () => {
    assertLike(await solve('/aim', { target: [12, 5, 16], speed: 20 }), {
      solutions: [{ angle: 30.361, vx: 10.354, vy: 10.109, vz: 13.806 }, { angle: 73.675 }],
    }, 5.01e-4);
    const moving = { target: { x: 10, y: 0, z: 0 }, target_velocity: [0, 0, 5], flight_time: 2 };
    assertLike(await solve('/aim', moving),
      { solutions: [{ vx: 5, vy: 10, vz: 5, end: { x: 10, y: 0, z: 10 } }] }, 1e-12);
  });

  it('bounces to a target with the heights and times of the side-on throw', async () => {
    const side = await service.solve('/bounce', { distance: 50, duration: 0.8, peak_height: 24 });
    const reply = await service.solve('/bounce', loot);
    assertLike(reply, { distance: 50, end: { t: 0.8, x: 130, y: 240, z: 0 } }, 0);
    assert.deepEqual(column(reply.frames, 'z'), column(side.frames, 'y'));
    assert.deepEqual(column(reply.frames, 'step_vz'), column(side.frames, 'step_vy'));
    assert.deepEqual(column(reply.bounces, 't'), column(side.bounces, 't'));
    // The track is a 3-4-5 triangle's long side.
    assertLike(reply.frames, side.frames.map(({ x }) => ({ x: 100 + 0.6 * x, y: 200 + 0.8 * x })),
      1.1e-6);
  });

  it('is blocked by a wall across the track, and not by one beside it', async () => {
    assertLike(await service.solve('/bounce', { ...loot, level: level(box(115, 0, 5, 500)) }), {
      outcome: 'blocked',
      end: { t: 0.4, x: 115, y: 220 },
      bounce_count: 1,
      collisions: [{ t: 0.4, x: 115, y: 220, normal: { x: -1, y: 0, z: 0 }, kind: 'wall' }],
    }, 1e-12);
    const free = await service.solve('/bounce', loot);
    // The second wall is where the picture of the first arc is, but not under it.
    for (const wall of [box(135, 0, 5, 500), box(90, 225, 20, 20)]) {
      assert.deepEqual(await service.solve('/bounce', { ...loot, level: level(wall) }),
        { ...free, outcome: 'clear', collisions: [] });
    }
  });

  it('centers the footprint on the point, in either direction of y', async () => {
    for (const y_axis of ['up', 'down']) {
      for (const sign of [1, -1]) {
        const { solutions } = await solve('/aim', {
          up_axis: 'z', y_axis, target: [0, 20 * sign, 0], body: [2, 4],
          level: level(box(0.9, 10, 1, 1), box(0.9, -11, 1, 1), box(1, -5, 1, 10)),
        });
        assertLike(solutions, [{ outcome: 'blocked', end: { x: 0, y: 8 * sign } }], 1e-12);
      }
    }
  });

  it('snaps to, and offers, the nearest place where the footprint fits', async () => {
    for (const y_axis of ['up', 'down']) {
      const shared = {
        up_axis: 'z', y_axis, body: [2, 4], duration: 1, level: level(box(0, 0, 20, 10)),
      };
      const request = { ...shared, origin: [9, 8, 5], target: [9, 30, 5] };
      const nearest = { x: 9, y: 12, z: 5 };
      assertProblem(await service.post('/bounce', request), { field: 'origin', nearest });
      assertLike(await solve('/bounce', { ...request, snap: 'floor' }),
        { origin: nearest, distance: 18, outcome: 'clear' }, 1e-9);
      assertLike(await solve('/bounce', { ...request, origin: [9, 20, 5], snap: 'floor' }),
        { origin: { x: 9, y: 20, z: 5 } }, 0);
      const intoWall = { ...shared, origin: [9, 30, 0], target: [9, 1, 2] };
      assertProblem(await service.post('/bounce', intoWall),
        { field: 'target', nearest: { x: 9, y: -2, z: 2 } });
    }
  });

  it('rebounds from a wall at any height', async () => {
    const { bounces } = await solve('/throw',
      { up_axis: 'z', velocity: [4, 3, 10], restitution: 0.5, level: level(box(6, -99, 1, 200)) });
    assertLike(bounces.slice(0, 2), [
      { x: 6, y: 4.5, z: 3.75, kind: 'wall', solid: 0, normal: { x: -1, y: 0, z: 0 } },
      { x: 5, y: 6, z: 0, kind: 'floor', normal: { x: 0, y: 0, z: 1 } },
    ], 1e-12);
  });

  it('rebounds from a corner by the side that it hits more squarely, or goes back', async () => {
    for (const [velocity, corner, normal] of [
      [[4, 2, 10], [4, 2], { x: -1, y: 0 }],
      [[2, 4, 10], [2, 4], { x: 0, y: -1 }],
      [[4, 4, 10], [4, 4], { x: -Math.SQRT1_2, y: -Math.SQRT1_2 }],
    ]) {
      const { bounces } = await solve('/throw',
        { up_axis: 'z', velocity, level: level(box(...corner, 5, 5)) });
      assertLike(bounces[0], { t: 1, normal }, 1e-12);
    }
  });

  it('reports a hazard only where the body is on the ground', async () => {
    // The throw lands at x = 8, and rolls to 12. It is at x = 11 after one more second.
    const request = { up_axis: 'z', velocity: [4, 0, 10], restitution: 0, rolling_friction: 0.2 };
    const withHazards = (...hazards) =>
      solve('/throw', { ...request, level: { solids: [], hazards } });
    assert.equal((await withHazards(box(-1, -1, 8, 2))).hazard, undefined);
    assertLike((await withHazards(box(1, -1, 1, 2), box(11, -1, 5, 2))).hazard,
      { t: 3, x: 11, y: 0, z: 0, index: 1 }, 1e-12);
    const pit = { solids: [], hazards: [box(125, 235, 10, 10)] };
    assertLike((await service.solve('/bounce', { ...loot, bounce_count: 0, level: pit })).hazard,
      { t: 0.8, x: 130, y: 240, z: 0 }, 0);
  });

  it('curves a shot round a wall with avoid, when there is wind', async () => {
    // In a wind of 4, a shot of time t bulges sideways by 4·t²/8. The thin wall needs 2, so t = 2.
    const request = {
      up_axis: 'z', target: [10, 0, 0], avoid: true, level: level(line([5, -9], [5, 2])),
    };
    assertLike(await solve('/aim', { ...request, wind: [0, -4, 0] }),
      { reachable: true, solutions: [{ duration: 2, vx: 5, vy: 4, vz: 10, outcome: 'clear' }] });
    assertLike(await solve('/aim', request),
      { reachable: false, warnings: [{ code: 'no_clear_shot' }] });
  });

  it('draws the height up the screen in path, over the shadow', async () => {
    const request = { up_axis: 'z', origin: [1, 2, 7], target: [5, 8, 7], flight_time: 2 };
    const [{ path, shadow }] = (await solve('/aim', request)).solutions;
    assert.equal(shadow, 'M1 2 Q2 3.5 3 5 Q4 6.5 5 8');
    assert.equal(path, 'M1 2 Q2 8.5 3 10 Q4 11.5 5 8');
    const [downward] = (await solve('/aim', { ...request, y_axis: 'down' })).solutions;
    assert.equal(downward.shadow, shadow);
    assert.equal(downward.path, 'M1 2 Q2 -1.5 3 0 Q4 1.5 5 8');

    const { text } = await service.post('/aim', { ...request, gravity: 10, format: 'svg' });
    const apexOf = (name) => new RegExp(`class="${name}".*? d="M.*?Q\\S+ \\S+ (\\S+) ([\\d.]+)Q`)
      .exec(text).slice(1).map(Number);
    assert.equal(apexOf('arc')[0], apexOf('shadow')[0]);
    assert.ok(apexOf('arc')[1] < apexOf('shadow')[1] - 100);
    assert.match(text, /apex \(3, 5, 12\) at 1 s/);
  });

  it('has the third columns in CSV, and works in a batch and as a command', async () => {
    const request = { target: [4, 0, 6], flight_time: 2, gravity: 10, fps: 1, format: 'csv' };
    assert.equal((await service.post('/aim', request)).text, 'solution,t,x,y,z,vx,vy,vz,step_vy\n'
    + '0,0,0,0,0,2,10,3,5\n0,1,2,5,3,2,0,3,-5\n0,2,4,0,6,2,-10,3,0\n');
    const { stdout } = runArcd(['throw', 'up_axis=z', 'velocity=[2,3,10]', 'g=10', 'fps=1',
      'restitution=0', 'format=csv']);
    assert.equal(stdout,
      't,x,y,z,vx,vy,vz,step_vz\n0,0,0,0,2,3,10,5\n1,2,3,5,2,3,0,-5\n2,4,6,0,2,3,-10,0\n');
    const items = [{ target: [3, 4, 0] }, { target: [3, 4] }];
    assertLike(await service.solve('/bounce', { defaults: { up_axis: 'z', duration: 1 }, items }),
      [{ distance: 5 }, { code: 'conflict', field: 'target' }]);
    assertLike((await service.send('/aim?target.x=3&target.y=0&target.z=4&flight_time=1')).body,
      { solutions: [{ vx: 3, vz: 4 }] });
  });

  it('is followed by the client\'s pointAt', async () => {
    const reply = await solve('/throw', { velocity: [4, 10, -3], wind: [1, 0, 2], decimals: 12 });
    for (const { t, x, y, z, vz } of reply.frames) {
      assertLike(pointAt(reply, t), { x, y, z, vz }, 1e-9);
    }
  });

  it('calibrates all three axes in an engine', async () => {
    // Over n = 20 steps of h = 0.1, the engine moves by v·2 + a·h²·n·(n + 1)/2 = 2v + 2.1a.
    const request = { up_axis: 'z', target: [8, 6, 0], wind: [-2, 4, 0], flight_time: 2, fps: 10 };
    const engine = { name: 'cannon', damping: 0 };
    assertLike((await solve('/aim', { ...request, engine })).solutions[0].engine, {
      verified: true,
      end: { x: 7.8, y: 6.4, z: -1 },
      calibrated: { vx: 6.1, vy: -1.2, vz: 10.5 },
      settings: { 'gravity.z': -10, 'velocity.x': 6.1, 'velocity.y': -1.2, 'velocity.z': 10.5 },
    }, 1e-12);
    const flat = (await solve('/aim', { ...request, engine: 'box2d' })).solutions[0].engine;
    assertLike(flat, { verified: false, settings: undefined, calibrated: { vz: 10.5 } }, 1e-12);
  });

  it('refuses bad input, and names the field and the cause', async () => {
    const walled = level(box(120, 230, 20, 20));
    for (const [path, request, code, field, detail] of [
      ['/aim', { origin: [0, 0], target: [1, 2, 3] }, 'conflict', 'origin', /origin.*two.*target/],
      ['/aim', { target: [1, 2, 3], wind: [0, 0] }, 'conflict', 'wind', /wind.*two.*target.*three/],
      ['/aim', { target: [1, 2], target_velocity: { z: 1 } }, 'conflict', 'target', /target_vel/],
      ['/throw', { velocity: [1, 2], origin: [0, 0, 0] }, 'conflict', 'velocity', /origin/],
      ['/bounce', { ...loot, target: [1, 2] }, 'conflict', 'target', /origin has three/],
      ['/throw', { velocity: [1, 2], up_axis: 'z' }, 'conflict', 'velocity', /up_axis z/],
      ['/throw', { velocity: [1, 2, 3, 4] }, 'invalid', 'velocity', /\[x, y, z\]/],
      ['/throw', { up_axis: 'x' }, 'invalid', 'up_axis', /y, z/],
      ['/throw', { velocity: [1, 2, 3], level: walled }, 'conflict', 'level', /up_axis z/],
      ['/jump', { height: 1, gravity: 1, origin: [0, 0, 0] }, 'invalid', 'origin', /pair/],
      ['/bounce', { ...loot, level: walled }, 'infeasible', 'target', /inside solid 0/],
      ['/aim', { up_axis: 'z', target: loot.target, level: walled }, 'infeasible', 'target',
        /inside solid 0/],
      ['/throw', { up_axis: 'z', origin: [130, 240, 50], level: walled }, 'infeasible', 'origin',
        /inside solid 0/],
      ['/bounce', { ...loot, ground: 'level', level: level() }, 'conflict', 'ground', /no floors/],
      ['/bounce', { ...loot, distance: 5 }, 'conflict', 'distance', /target and distance/],
      ['/bounce', { ...loot, landing_height: 5 }, 'conflict', 'landing_height', /target and/],
      ['/bounce', { target: [5, 0] }, 'missing', 'duration', /horizontal_speed/],
      ['/bounce', { target: [5, 0], horizontal_speed: -1 }, 'conflict', 'horizontal_speed', /left/],
      ['/bounce', { target: [5, 99], duration: 1 }, 'infeasible', 'target', /cannot come down/],
      ['/throw', { wind: [0, 10], gravity: 10 }, 'infeasible', 'wind', /never come down/],
      ['/aim', { target: [1, 1], wind: [0, -11], y_axis: 'down' }, 'infeasible', 'wind', /11/],
      ['/throw', { rolling_friction: 0 }, 'invalid', 'rolling_friction', /above 0/],
    ]) {
      assertProblem(await service.post(path, request), { code, field, detail });
    }
  });
});

withService('target, wind and rolling from the side', (service) => {
  const solve = (path, request) => service.solve(path, { gravity: 10, ...request });
  const roll = (request) => solve('/throw', { restitution: 0, rolling_friction: 0.2, ...request });

  it('takes a target in place of distance and landing_height', async () => {
    const shared = {
      origin: [10, 20], y_axis: 'down', duration: 1.5,
      level: level(box(9, 20, 5, 9), box(-9, 23, 30, 1)),
    };
    assert.deepEqual(await solve('/bounce', { ...shared, target: [4, 23] }),
      await solve('/bounce', { ...shared, distance: -6, landing_height: -3 }));
    assertProblem(await service.post('/bounce', { ...shared, target: [4, 23.5] }),
      { field: 'target', detail: /inside solid 1/ });
    assertProblem(await service.post('/bounce', { ...shared, target: [4, 22], ground: 'level' }),
      { field: 'target', detail: /no floor at the target \(4, 22\)/ });
  });

  it('writes the function for the game from the tuning alone', async () => {
    const tuning = { duration: 0.8, peak_height: 24, up_axis: 'z', language: 'lua' };
    const { text, headers } = await service.post('/bounce', { ...tuning, format: 'code' });
    assert.equal(headers.get('content-type'), 'text/plain; charset=utf-8');
    assert.match(text, /^local PEAK_HEIGHT = 24$/m);
    assertLike(await service.solve('/bounce', [{ ...loot, ...tuning }]),
      [{ code: text, distance: 50 }]);
    for (const [request, code, field, detail] of [
      [{ language: null }, 'missing', 'language', /csharp/],
      [{ language: 'rust' }, 'invalid', 'language', /gdscript/],
      [{ duration: null }, 'missing', 'duration', /horizontal_speed/],
      [{ duration: null, horizontal_speed: 0 }, 'infeasible', 'horizontal_speed', /never/],
      [{ gravity: 9 }, 'conflict', 'peak_height', /gravity/],
      [{ profile: 'classic', start_height: 24 }, 'infeasible', 'peak_height', /above/],
    ]) {
      assertProblem(await service.post('/bounce', { ...tuning, format: 'code', ...request }),
        { code, field, detail });
    }
    assertProblem(await service.post('/throw', { format: 'code' }), { field: 'format' });
  });

  it('aims into the wind', async () => {
    assertLike(await solve('/aim', { target: [20, 0], wind: [-2, 0], flight_time: 2 }),
      { solutions: [{ vx: 12, vy: 10, end: { x: 20, y: 0, vx: 8 } }] }, 1e-12);
  });

  it('says that many launches fit an angle straight against the acceleration', async () => {
    // The slowest has the speed that a pull of 10·√2 takes away over 5·√2.
    assertLike(await solve('/aim', { target: [5, 5], wind: [-10, 0], angle: 45 }),
      { solutions: [{ speed: Math.sqrt(200) }], warnings: [{ code: 'launch_not_unique' }] });
  });

  it('slides down a wall that the wind holds it against', async () => {
    // It meets the wall after 1 s, and falls 20 in 2 s in all.
    assertLike(await solve('/throw', {
      start_height: 20, wind: [4, 0], restitution: 0,
      level: level(box(2, 0, 1, 30), box(-9, -1, 20, 1)),
    }), {
      outcome: 'rest', end: { t: 2, x: 2, y: 0 }, segments: [{ ax: 4 }, { t: 1, ax: 0, ay: -10 }],
    }, 1e-12);
  });

  it('rolls to rest, with no push from the wind', async () => {
    assertLike(await roll({ velocity: [4, 10] }), {
      outcome: 'rest',
      end: { t: 4, x: 12, y: 0, vx: 0, vy: 0 },
      segments: [{}, {}, { phase: 'roll', t: 2, x: 8, ax: -2, ay: 0 }],
    }, 1e-12);
    assertLike((await roll({ velocity: [4, 0], wind: [50, 0] })).end, { t: 2, x: 4 }, 1e-12);
    assertLike((await roll({ velocity: [3, 0, -4] })).end, { t: 2.5, x: 3.75, z: -5 }, 1e-12);
    assertLike(await roll({ velocity: [4, 0], max_time: 1 }),
      { outcome: 'timeout', end: { x: 3, vx: 2 } }, 1e-12);
  });

  it('does not roll if the wind has just stopped it', async () => {
    // It lands after 1 s, when the wind has taken all of its speed of 4.
    assertLike(await roll({ velocity: [-4, 2], wind: [4, 4], start_height: 1 }),
      { segments: [{ phase: 'rise' }, { phase: 'fall' }], end: { t: 1, x: -2, vx: 0 } }, 1e-12);
  });

  it('rolls over tiles as over one floor, and off its end', async () => {
    // After 3 it has slowed from 4 to 2, in 1 s. It falls 5 in 1 s, and then rolls 1 in 1 s.
    const tiles = [-1, 0, 1, 2].map((x) => box(x, -1, 1, 1));
    assertLike(await roll({ velocity: [4, 0], level: level(...tiles, box(-9, -6, 30, 1)) }), {
      end: { t: 3, x: 6, y: -5 },
      segments: [{ phase: 'roll', duration: 1 }, { phase: 'fall', x: 3, vx: 2 }, { phase: 'roll' }],
      collisions: [{ t: 0 }, { t: 2 }],
    }, 1e-12);
  });

  it('stays on a floor whose end it only just gets to', async () => {
    assertLike(await roll({ velocity: [4, 0], level: level(box(-1, -1, 5, 1)) }),
      { outcome: 'rest', end: { t: 2, x: 4, y: 0 } }, 1e-12);
  });

  it('rolls down a slope unless its friction holds it', async () => {
    // On the 3-4-5 slope it gains 10·(0.6 - 0.8·μ). With μ = 0.25 that is 4, so after a length of 8
    // and 2 s its speed is 8. It keeps 6.4 of that on the floor, and loses 2.5 a second.
    const slope = level(line([-4, 3], [6.4, -4.8], [40, -4.8]), box(0, -9, 1, 1));
    assertLike((await roll({ rolling_friction: 0.25, level: slope })).end,
      { t: 2 + 6.4 / 2.5, x: 6.4 + 6.4 ** 2 / 5, y: -4.8 }, 1e-9);
    assertLike(await roll({ rolling_friction: 0.75, level: slope }),
      { outcome: 'rest', end: { t: 0, x: 0, y: 0 } }, 0);
  });

  it('rebounds from a wall while it rolls, from the side and from above', async () => {
    // It meets the wall at a speed of 2, after 1 s. It leaves at 1, and stops after 0.25.
    const wall = box(3, -1, 1, 9);
    for (const request of [
      { velocity: [4, 0], level: level(box(-9, -1, 20, 1), wall) },
      { velocity: [4, 0, 0], up_axis: 'z', level: level(wall) },
    ]) {
      assertLike(await roll({ ...request, restitution: 0.5 }), {
        outcome: 'rest', end: { t: 1.5, x: 2.75, y: 0 }, bounces: [{ t: 1, x: 3, kind: 'wall' }],
      }, 1e-12);
    }
  });

  it('comes to rest at the bottom of a valley', async () => {
    const valley = level(line([-1, 0.3], [10, -3], [30, 3]));
    for (const bounce_threshold of [undefined, 1e-9]) {
      assertLike(await roll({ rolling_friction: 0.01, level: valley, bounce_threshold }),
        { outcome: 'rest', end: { x: 10, y: -3, vx: 0, vy: 0 } }, 1e-9);
    }
  });
});
