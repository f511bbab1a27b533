// Tests /bounce, /throw and /aim in levels. An expected value that is not derived in a comment
// comes from the specification.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { runArcd } from '../support/service.js';
import { assertLike, assertProblem, column, withService } from '../support/suite.js';
import { box } from '../tiled/maps.js';

const level = (...solids) => ({ solids });
const ledge = (end) => box(-9, -3, 9 + end, 3);
const floor = box(-50, -1, 100, 1);
const lowFloor = box(-50, -4, 100, 1);

/** Declares a test for each case. `shared` holds the fields that all of the requests have. */
function itSolves(service, path, shared, cases) {
  for (const [name, request, expected, tolerance] of cases) {
    it(name, async () => {
      assertLike(await service.solve(path, { ...shared, ...request }), expected, tolerance);
    });
  }
}

/** Declares one test, which checks that each case is refused with the given problem. */
function itRefuses(service, path, shared, cases) {
  it('refuses bad input, and names the field and the cause', async () => {
    for (const [request, code, field, detail] of cases) {
      assertProblem(await service.post(path, { ...shared, ...request }), { code, field, detail });
    }
  });
}

/**
 * Declares a test that snap_bounces puts a frame on every bounce. The frame rates are chosen so
 * that no frame falls on a bounce without the flag.
 */
function itSnapsFramesToBounces(service, path, request) {
  it('puts a frame on every bounce with snap_bounces', async () => {
    for (const timing of [{ fps: 7 }, { fps: 59.94 }, { frame_times: [0.13, 0.07001] }]) {
      const fractionOnFrames = async (more) => {
        const { bounces, frames } = await service.solve(path, { ...request, ...timing, ...more });
        assert.ok(bounces.length > 1);
        return bounces.filter(({ t, y }) => frames.some((frame) =>
          Math.abs(frame.t - t) < 1e-6 && Math.abs(frame.y - y) < 1e-6)).length / bounces.length;
      };
      assert.deepEqual(
        [await fractionOnFrames({ snap_bounces: true }), await fractionOnFrames({})], [1, 0]);
    }
  });
}

withService('/bounce onto other floors', (service) => {
  const longThrow = { duration: 4, distance: 20, gravity: 9.8, bounce_count: 3 };
  const loot = { distance: 6, duration: 1.5, gravity: 20, restitution: 0.5, bounce_count: 2 };
  const step = level(ledge(0.8), lowFloor);
  itSolves(service, '/bounce', {}, [
    ['ends on lower ground', { ...longThrow, landing_height: -3 },
      { initial_velocity: 3.108364, end: { t: 4, x: 20, y: -3 } }],
    ['ends on higher ground', { ...longThrow, landing_height: 1 },
      { initial_velocity: 8.344874, end: { y: 1 } }],
    ['measures landing_height upward when y is down',
      { ...longThrow, landing_height: -3, y_axis: 'down' },
      { initial_velocity: -3.108364, end: { y: 3 } }],
    ['goes down a step', { ...loot, ground: 'level', level: step }, {
      initial_velocity: 2.110322,
      bounces: [{ t: 0.663310, x: 2.653239, y: -3 }, { y: -3 }],
      end: { t: 1.5, x: 6, y: -3 },
      outcome: 'clear',
      warnings: [],
    }],
    ['goes down a step by default', { ...loot, level: step }, { initial_velocity: 2.110322 }],
    ['warns about a bounce that has no floor', { ...loot, ground: 'flat', level: step },
      { warnings: [{ code: 'bounces_on_air', detail: /^bounce 1, at \(3\.42857, 0\)/ }] }],
    ['warns about an end point that has no floor',
      { ...loot, ground: 'flat', level: level(ledge(5.5), lowFloor) },
      { warnings: [{ code: 'bounces_on_air', detail: /^the arrival, at \(6, 0\)/ }] }],
    // The arcs last 4/7, 2/7 and 1/7 of the time, so the bounces are at x = 24/7 and 36/7.
    ['keeps the flat throw over a pit that it clears',
      { ...loot, ground: 'level', level: level(ledge(1), box(3, -1, 9, 1)) },
      { initial_velocity: 60 / 7, bounces: [{ x: 24 / 7 }, { x: 36 / 7 }] }],
    ['reports only the bounces before a wall', { ...loot, level: level(floor, box(4, 0, 1, 99)) },
      { outcome: 'blocked', bounce_count: 1, bounces: [{ x: 24 / 7 }], end: { x: 4 } }],
    // With no bounces the throw is one arc to (6, 3), so the launch v has 3 = v·1.5 - 10·1.5².
    ['ends on a slope', {
      ...loot, bounce_count: 0, ground: 'level', level: level({ points: [[0, 0], [8, 4], [8, 0]] }),
    }, { initial_velocity: 17, end: { x: 6, y: 3 } }],
    ['ends on the floor that landing_height names', {
      ...loot, bounce_count: 0, ground: 'level', landing_height: 3,
      level: level(floor, box(5, 2, 2, 1, { one_way: true })),
    }, { initial_velocity: 17, end: { y: 3 } }],
  ]);
  itSnapsFramesToBounces(service, '/bounce', { ...loot, ground: 'level', level: step });
  itRefuses(service, '/bounce', { ...loot, ground: 'level', level: step }, [
    [{ restitution: 1 }, 'invalid', 'restitution', /below 1/],
    [{ level: level(ledge(1)) }, 'infeasible', 'distance', /no floor at the target/],
    [{ landing_height: -1 }, 'infeasible', 'landing_height', /no floor at the target.* -3$/],
    [{ landing_height: -3.5 }, 'infeasible', 'landing_height', /inside solid 1/],
    [{ level: level(floor, box(2, 0, 1, 99)) }, 'infeasible', 'ground', /solid 1 is in the way/],
    [{ level: undefined }, 'missing', 'level', /needs a level/],
    [{ ground: 'mud' }, 'invalid', 'ground', /flat.*level/],
    [{ ground: 'flat', landing_height: 30 }, 'infeasible', 'landing_height', /under 22\.5/],
    // This height is ½·11.2·0.5² = 1.4 apart from rounding. The body would arrive at its apex, and
    // so could not bounce.
    [{
      ground: 'flat', duration: 0.5, gravity: 11.2, start_height: 0,
      landing_height: 1.3999999999999997,
    }, 'infeasible', 'landing_height', /under 1\.4$/],
    [{ restitution: null, bounce_count: null, profile: 'classic' }, 'conflict', 'ground', /classic/],
  ]);
});

withService('/throw', (service) => {
  const lob = { velocity: [4, 10], friction: 0.2, bounce_threshold: 2, gravity: 10 };
  itSolves(service, '/throw', { gravity: 10, restitution: 0.5 }, [
    ['drops a ball', { start_height: 2, bounce_threshold: 2 }, {
      bounces: [{ peak_height: 0.5 }, { peak_height: 0.125 }], outcome: 'rest', duration: 1.581139,
    }],
    ['loses speed to friction', lob,
      { bounces: [{ x: 8 }, { x: 11.2 }, { x: 12.48 }], end: { t: 3.75, x: 12.992, vx: 2.048 } }],
    ['rebounds from a wall',
      { velocity: [10, 5], bounce_threshold: 6, level: level(floor, box(5, 0, 1, 9)) }, {
        bounces: [{ t: 0.5, y: 1.25, kind: 'wall', solid: 1, normal: { x: -1, y: 0 } }],
        end: { t: 1, x: 2.5 },
        collisions: [{ kind: 'wall' }, { kind: 'floor' }],
      }],
    ['goes off a ledge',
      { velocity: [4, 0], start_height: 1, bounce_threshold: 3, level: level(ledge(1), lowFloor) },
      { bounces: [{ x: 3.577709 }, { x: 7.155418 }], end: { t: 2.236068, x: 8.944272 } }],
    ['ends at max_time', { ...lob, max_time: 2.5 },
      { outcome: 'timeout', bounce_count: 1, end: { t: 2.5, x: 9.6, y: 1.25 } }],
    ['takes a speed and an angle when y is down', { speed: 2, angle: 150, y_axis: 'down' },
      { vx: -Math.sqrt(3), vy: -1, gravity: 10 }],
    ['falls out of a level', { velocity: [4, 0], start_height: 2, level: level(ledge(1)) },
      { outcome: 'fell', bounces: [], end: { t: 1, x: 4, y: -3 } }],
    // The body hits the ceiling at height 3.2 after 0.4 s, at a speed of 6. It rebounds downward at
    // 3, and reaches the floor (√73 - 3)/10 s later.
    ['rebounds from a ceiling',
      { velocity: [0, 10], bounce_threshold: 5, level: level(floor, box(-1, 3.2, 2, 1)) },
      { bounces: [{ t: 0.4, kind: 'ceiling', rebound_speed: 3 }, { t: 0.1 + Math.sqrt(0.73) }] }],
    // The slope drops 4 for every 3 across, so it is 5 long and the acceleration along it is 8. The
    // body starts halfway down, so 2.5 = 8·t²/2.
    ['slides down a steep slope', {
      origin: [1.5, 2], restitution: 0, level: level(floor, { points: [[0, 0], [0, 4], [3, 0]] }),
    }, { outcome: 'rest', end: { t: Math.sqrt(0.625), x: 3, y: 0 } }],
    ['comes to rest in a wedge', {
      origin: [0.3, 9], restitution: 0.9, frames: false,
      level: level({ points: [[-2, 8], [0, 0], [2, 8]], open: true }),
    }, { outcome: 'rest', end: { x: 0, y: 0 } }],
    ['does not come to rest on a one-way platform under a solid', {
      velocity: [0, 10], level: level(floor, box(-1, 1, 2, 1, { one_way: true }), box(-1, 2, 2, 1)),
    }, { outcome: 'rest', end: { y: 0 } }],
  ]);
  itSnapsFramesToBounces(service, '/throw', { ...lob, velocity: [4, 10.1] });
  itRefuses(service, '/throw', {}, [
    [{ restitution: 1 }, 'invalid', 'restitution', /below 1/],
    [{ friction: 1.5 }, 'invalid', 'friction', /at most 1/],
    [{ bounce_threshold: 0 }, 'invalid', 'bounce_threshold', /above 0/],
    [{ speed: 3 }, 'missing', 'angle', /both speed and angle/],
    [{ velocity: [1, 1], angle: 3 }, 'conflict', 'angle', /velocity/],
    [{ origin: [0, -0.5], level: level(floor) }, 'infeasible', 'origin', /solid 0/],
    [{ start_height: 9, restitution: 0.9999 }, 'limit', 'restitution', /1000 bounces/],
  ]);

  it('answers as a batch, as CSV, as SVG and on the command line', async () => {
    const batch = await service.solve('/throw', { defaults: lob, items: [{}, { friction: 1 }] });
    assertLike(column(batch, 'end'), [{ x: 12.992 }, { x: 8 }]);
    const csv = await service.post('/throw', { ...lob, format: 'csv', fps: 1 });
    assert.match(csv.text, /^t,x,y,vx,vy,step_vy\r?\n0,0,0,4,10,5\r?\n1,4,5,4,0,-5\r?\n/);
    assert.match((await service.post('/throw', { ...lob, format: 'svg' })).text, /3 bounces · rest/);
    const { stdout } = runArcd(['throw', '-'], { input: JSON.stringify(lob) });
    assert.deepEqual(JSON.parse(stdout), batch[0]);
  });
});

withService('/aim in a level and in an engine', (service) => {
  const walled = { target: [12, 0], level: level(floor, box(5, 0, 1, 5)) };
  const avoid = { ...walled, avoid: true };
  const caged = level(floor, { points: [[11, 0], [11, 2], [13, 2], [13, 0]], open: true });
  itSolves(service, '/aim', { gravity: 10 }, [
    ['calls a target unreachable when every shot is blocked', walled,
      { reachable: false, solutions: [{ outcome: 'blocked' }] }],
    ['calls a target reachable when one shot arrives', { ...walled, speed: 14 },
      { reachable: true, solutions: [{ outcome: 'blocked' }, { outcome: 'clear' }] }],
    ['goes over a wall', avoid, {
      min_speed: 11.741258,
      solutions: [{ speed: 11.741258, angle: 59.743563, apex: { y: 5.142857 }, duration: 2.02837 }],
    }],
    // A parabola y = k·x·(12 - x) through a corner (x, y) peaks at 36·k.
    ['keeps its clearance', { ...avoid, clearance: 1 },
      { solutions: [{ apex: { y: 36 * 6 / (4 * 8) } }] }],
    ['goes under a block', { ...avoid, level: level(floor, box(5, 2, 2, 99)) },
      { solutions: [{ apex: { y: 2 } }] }],
    ['says what stops every shot', { ...avoid, level: caged },
      { reachable: false, warnings: [{ code: 'no_clear_shot', detail: /solid 1/ }] }],
    ['finds no shot through a wall that the body starts against',
      { ...avoid, origin: [4.65, 0], body: [0.7, 0.7] }, { reachable: false }],
    ['warns of a target in a solid', { ...walled, target: [5.5, 1] },
      { reachable: false, warnings: [{ code: 'target_in_solid' }] }],
    ['gives the lowest apex_height that works', { target: [5, 4], apex_height: 3 },
      { warnings: [{ code: 'apex_too_low', detail: /works is 4$/ }] }],
    ['calibrates for Godot', { target: [20, 0], flight_time: 2, engine: 'godot4_rigid' }, {
      solutions: [{
        engine: {
          frame: 120,
          end: { x: 18.110350, y: -0.786151 },
          miss: Math.hypot(1.889650, 0.786151),
          calibrated: { vx: 11.043409, vy: 10.434089 },
          settings: { 'linear_velocity.x': 11.043409, 'linear_velocity.y': -10.434089 },
        },
      }],
    }, 1e-6],
    ['calibrates for damping',
      { target: [12, 3], flight_time: 2, engine: { name: 'box2d', damping: 0.5 } },
      { solutions: [{ engine: { calibrated: { vx: 9.514853, vy: 14.094890 } } }] }],
    // Verlet integration is exact, so the calibrated launch is the textbook one for a flight of 1
    // s, which is the time of the nearest frame.
    ['aims at where a moving target is on the arrival frame',
      { target: [6, 0], target_velocity: [2, 1], flight_time: 1.1, fps: 2, engine: 'verlet' },
      { solutions: [{ engine: { frame: 2, calibrated: { vx: 8, vy: 6 } } }] }],
    ['warns when the level stops the calibrated shot',
      { ...avoid, engine: { name: 'box2d', damping: 2 } },
      { reachable: true, warnings: [{ code: 'engine_blocked' }] }],
    ['warns when a shot exceeds the engine\'s speed cap',
      { target: [900, 0], flight_time: 1, engine: 'box2d' },
      { warnings: [{ code: 'speed_clamped' }],
        solutions: [{ engine: { calibrated: undefined } }] }],
  ]);
  itRefuses(service, '/aim', avoid, [
    [{ target: [5.5, 1] }, 'infeasible', 'target', /inside solid 1/],
    [{ speed: 9 }, 'conflict', 'avoid', /speed/],
    [{ avoid: false, clearance: 1 }, 'conflict', 'clearance', /avoid/],
    [{ clearance: -1 }, 'invalid', 'clearance', /-1/],
    [{ engine: 'box3d' }, 'invalid', 'engine.name', /box2d/],
  ]);
});
