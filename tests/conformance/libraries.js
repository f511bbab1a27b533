// Drivers for the engines that are JavaScript libraries. run.js describes the members of a driver.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { createScript, splitSettings } from './script.js';

const require = createRequire(import.meta.url);
const packageFolder = (name) => fileURLToPath(new URL(`node_modules/${name}`, import.meta.url));
const versionOf = (name) => JSON.parse(readFileSync(`${packageFolder(name)}/package.json`)).version;

const Rapier = require('@dimforge/rapier2d-compat');
const Cannon = require('cannon-es');
const Matter = require('matter-js');
const Planck = require('planck');
const { default: loadBox2D } = await import(
  `${packageFolder('box2d3-wasm')}/build/dist/es/compat/Box2D.compat.mjs`);
const Box2D = await loadBox2D();
await Rapier.init();
// Matter would otherwise warn about every step that is longer than 1/60 s.
Matter.Common.logLevel = 0;

/**
 * Stores each setting, whose name is a dotted path, in the first of `owners` that already has a
 * property of that path and type. Throws if none has.
 */
function applySettings(settings, ...owners) {
  for (const [name, value] of Object.entries(settings)) {
    const path = name.split('.');
    const last = path.pop();
    const holder = owners
      .map((owner) => path.reduce((object, key) => object?.[key], owner))
      .find((object) => typeof object?.[last] === typeof value);
    if (!holder) throw new Error(`unknown setting ${name}`);
    holder[last] = value;
  }
}

/**
 * Returns a driver's `simulate` function. `setUp(settings, vx)` must create a world with one body,
 * and return an object with these members:
 *   name or version         the npm package to read the version from, or the version itself
 *   read()                  returns the body's [x, y, vy]
 *   step()                  advances the world by one frame
 *   gravity                 the initial gravity, in the units of the settings
 *   setMotion(vy, gravity)  sets both values, in the units of the settings
 *   velocity()              optional: returns vy in the units of the settings, if `read` does not
 *   free()                  optional: destroys the world
 */
const createSimulator = (setUp) => (settings, vx, count) => {
  const [engineSettings, feel] = splitSettings(settings);
  const { name, read, step, gravity, setMotion, free, ...rest } = setUp(engineSettings, vx);
  const { version = versionOf(name), velocity = () => read()[2] } = rest;
  const script = Object.keys(feel).length > 0 && createScript(feel, velocity(), gravity);
  const frames = Array.from({ length: count }, (_, index) => {
    if (index > 0 && script) setMotion(...script(velocity()));
    if (index > 0) step();
    return read();
  });
  free?.();
  return { version, frames };
};

const simulatePlanck = createSimulator(({ timeStep, ...settings }, vx) => {
  // planck's definitions are plain objects, and it ignores members that it does not know. The valid
  // members are therefore listed here, so that a misspelt setting throws.
  const worldDef = { gravity: { x: 0, y: 0 } };
  const bodyDef = { type: 'dynamic', linearVelocity: { x: vx, y: 0 } };
  if ('linearDamping' in settings) bodyDef.linearDamping = 0;
  applySettings(settings, worldDef, bodyDef);
  const world = new Planck.World(worldDef);
  const body = world.createBody(bodyDef);
  body.createFixture(new Planck.Circle(0.5), 1);
  return {
    name: 'planck',
    read: () => [body.getPosition().x, body.getPosition().y, body.getLinearVelocity().y],
    step: () => world.step(timeStep),
    gravity: worldDef.gravity.y,
    setMotion(y, gravity) {
      body.setLinearVelocity({ x: body.getLinearVelocity().x, y });
      world.setGravity({ x: 0, y: gravity });
    },
  };
});

const simulateBox2D3 = createSimulator(({ timeStep = 0, subStepCount = 4, ...settings }, vx) => {
  const [worldDef, bodyDef] = [Box2D.b2DefaultWorldDef(), Box2D.b2DefaultBodyDef()];
  bodyDef.type = Box2D.b2BodyType.b2_dynamicBody;
  bodyDef.linearVelocity.x = vx;
  applySettings(settings, worldDef, bodyDef);
  const world = Box2D.b2CreateWorld(worldDef);
  const body = Box2D.b2CreateBody(world, bodyDef);
  const circle = Object.assign(new Box2D.b2Circle(), { radius: 0.5 });
  Box2D.b2CreateCircleShape(body, Box2D.b2DefaultShapeDef(), circle);
  return {
    version: '3', // The WebAssembly port does not report Box2D's minor version.
    read() {
      const { x, y } = Box2D.b2Body_GetPosition(body);
      return [x, y, Box2D.b2Body_GetLinearVelocity(body).y];
    },
    step: () => Box2D.b2World_Step(world, timeStep, subStepCount),
    gravity: worldDef.gravity.y,
    setMotion(y, gravity) {
      const { x } = Box2D.b2Body_GetLinearVelocity(body);
      Box2D.b2Body_SetLinearVelocity(body, new Box2D.b2Vec2(x, y));
      Box2D.b2World_SetGravity(world, new Box2D.b2Vec2(0, gravity));
    },
    free: () => Box2D.b2DestroyWorld(world),
  };
});

const simulateRapier = createSimulator((settings, vx) => {
  const world = new Rapier.World({ x: 0, y: 0 });
  const description = Rapier.RigidBodyDesc.dynamic().setLinvel(vx, 0);
  applySettings(settings, world, description);
  const body = world.createRigidBody(description);
  world.createCollider(Rapier.ColliderDesc.ball(0.5), body);
  return {
    name: '@dimforge/rapier2d-compat',
    read: () => [body.translation().x, body.translation().y, body.linvel().y],
    step: () => world.step(),
    gravity: world.gravity.y,
    setMotion(y, gravity) {
      body.setLinvel({ x: body.linvel().x, y }, true);
      world.gravity.y = gravity;
    },
    free: () => world.free(),
  };
});

const simulateMatter = createSimulator(({ delta, ...settings }, vx) => {
  const engine = Matter.Engine.create();
  const body = Matter.Bodies.circle(0, 0, 10);
  const launch = { velocity: { x: vx / 60, y: 0 } };
  applySettings(settings, launch, engine, body);
  Matter.Body.setVelocity(body, launch.velocity);
  Matter.Composite.add(engine.world, body);
  return {
    name: 'matter-js',
    read: () => [body.position.x, body.position.y, Matter.Body.getVelocity(body).y * 60],
    step: () => Matter.Engine.update(engine, delta),
    gravity: engine.gravity.y,
    velocity: () => Matter.Body.getVelocity(body).y,
    setMotion(y, gravity) {
      Matter.Body.setVelocity(body, { x: Matter.Body.getVelocity(body).x, y });
      engine.gravity.y = gravity;
    },
  };
});

/** Returns `gravity` and `setMotion` for an engine that has both values as plain properties. */
const plainMemberAccess = (world, body) => ({
  gravity: world.gravity.y,
  setMotion: (...values) => ([body.velocity.y, world.gravity.y] = values),
});

const simulateCannon = createSimulator(({ dt, ...settings }, vx) => {
  const world = new Cannon.World();
  const body = new Cannon.Body({ mass: 1, shape: new Cannon.Sphere(0.5) });
  body.velocity.x = vx;
  applySettings(settings, world, body);
  world.addBody(body);
  const read = () => [body.position.x, body.position.y, body.velocity.y];
  return { name: 'cannon-es', read, step: () => world.step(dt), ...plainMemberAccess(world, body) };
});

/**
 * Flies a shot in three dimensions in cannon-es, and returns its position after `frames` steps. The
 * wind is a force on each step, as docs/throws.md tells a game to apply it.
 */
export function flyInCannon({ dt, ...settings }, origin, wind, frames) {
  const mass = 3;
  const world = new Cannon.World();
  const body = new Cannon.Body({ mass, shape: new Cannon.Sphere(0.5) });
  body.position.set(...origin);
  applySettings(settings, world, body);
  world.addBody(body);
  for (let frame = 0; frame < frames; frame++) {
    body.applyForce(new Cannon.Vec3(...wind).scale(mass));
    world.step(dt);
  }
  return body.position.toArray();
}

/** Loads only the World and Body of Arcade physics, because the rest of Phaser needs a browser. */
const phaserSimulator = (name) => createSimulator(({ fps, ...settings }, vx) => {
  const World = require(`${packageFolder(name)}/src/physics/arcade/World.js`);
  const Body = require(`${packageFolder(name)}/src/physics/arcade/Body.js`);
  const world = new World({ sys: { scale: { width: 800, height: 600 } } }, { fps });
  const body = world.add(new Body(world));
  body.velocity.x = vx;
  applySettings(settings, world, body);
  const read = () => [body.x, body.y, body.velocity.y];
  return { name, read, step: () => world.singleStep(), ...plainMemberAccess(world, body) };
});

export const libraryDrivers = [
  {
    preset: 'planck',
    up: 1,
    damping: 0.8,
    textbookSettings: ({ g, v0, fps, damping }) => ({
      'gravity.y': -g, 'linearVelocity.y': v0, 'linearDamping': damping, 'timeStep': 1 / fps,
    }),
    simulate: simulatePlanck,
  },
  {
    preset: 'box2d3',
    up: 1,
    damping: 0.8,
    textbookSettings: ({ g, v0, fps, damping }) => ({
      'gravity.y': -g, 'linearVelocity.y': v0, 'linearDamping': damping, 'timeStep': 1 / fps,
    }),
    simulate: simulateBox2D3,
  },
  {
    preset: 'rapier',
    up: 1,
    damping: 0.8,
    textbookSettings: ({ g, v0, fps, damping }) => ({
      'gravity.y': -g, 'linvel.y': v0, 'linearDamping': damping, 'timestep': 1 / fps,
    }),
    simulate: simulateRapier,
  },
  {
    preset: 'matter',
    up: -1,
    damping: 0.03,
    textbookSettings: ({ g, v0, fps, damping }) => ({
      'gravity.y': g / 1000, 'velocity.y': -v0 / 60, 'frictionAir': damping, 'delta': 1000 / fps,
    }),
    simulate: simulateMatter,
  },
  {
    preset: 'cannon',
    up: 1,
    damping: 0.4,
    textbookSettings: ({ g, v0, fps, damping }) => ({
      'gravity.y': -g, 'velocity.y': v0, 'linearDamping': damping, 'dt': 1 / fps,
    }),
    simulate: simulateCannon,
  },
  ...['phaser3', 'phaser4'].map((name) => ({
    preset: 'phaser_arcade',
    up: -1,
    damping: 0.6,
    textbookSettings: ({ g, v0, fps, damping }) => ({
      'gravity.y': g,
      'velocity.y': -v0,
      'useDamping': damping && true,
      'drag.x': damping,
      'drag.y': damping,
      fps,
    }),
    simulate: phaserSimulator(name),
  })),
];
