// The engines that are JavaScript libraries. run.js says what a driver is.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const require = createRequire(import.meta.url);
const folder = (name) => fileURLToPath(new URL(`node_modules/${name}`, import.meta.url));
const versionOf = (name) => JSON.parse(readFileSync(`${folder(name)}/package.json`)).version;

const Rapier = require('@dimforge/rapier2d-compat');
const Cannon = require('cannon-es');
const Matter = require('matter-js');
const Planck = require('planck');
await Rapier.init();
Matter.Common.logLevel = 0; // it advises against steps longer than 1/60 s

/** Stores each setting in the first of `owners` that already has such a property. */
function assign(settings, ...owners) {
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

function record(name, count, read, step) {
  const frames = Array.from({ length: count }, (_, index) => {
    if (index > 0) step();
    return read();
  });
  return { version: versionOf(name), frames };
}

function flyPlanck({ timeStep, ...settings }, vx, count) {
  // Definitions are plain objects, and planck skips the members that it does not know.
  const worldDef = { gravity: { x: 0, y: 0 } };
  const bodyDef = { type: 'dynamic', linearVelocity: { x: vx, y: 0 } };
  if ('linearDamping' in settings) bodyDef.linearDamping = 0;
  assign(settings, worldDef, bodyDef);
  const world = new Planck.World(worldDef);
  const body = world.createBody(bodyDef);
  body.createFixture(new Planck.Circle(0.5), 1);
  const read = () => [body.getPosition().x, body.getPosition().y, body.getLinearVelocity().y];
  return record('planck', count, read, () => world.step(timeStep));
}

function flyRapier(settings, vx, count) {
  const world = new Rapier.World({ x: 0, y: 0 });
  const description = Rapier.RigidBodyDesc.dynamic().setLinvel(vx, 0);
  assign(settings, world, description);
  const body = world.createRigidBody(description);
  world.createCollider(Rapier.ColliderDesc.ball(0.5), body);
  const read = () => [body.translation().x, body.translation().y, body.linvel().y];
  const flight = record('@dimforge/rapier2d-compat', count, read, () => world.step());
  world.free();
  return flight;
}

function flyMatter({ delta, ...settings }, vx, count) {
  const engine = Matter.Engine.create();
  const body = Matter.Bodies.circle(0, 0, 10);
  const launch = { velocity: { x: vx / 60, y: 0 } };
  assign(settings, launch, engine, body);
  Matter.Body.setVelocity(body, launch.velocity);
  Matter.Composite.add(engine.world, body);
  const read = () => [body.position.x, body.position.y, Matter.Body.getVelocity(body).y * 60];
  return record('matter-js', count, read, () => Matter.Engine.update(engine, delta));
}

function flyCannon({ dt, ...settings }, vx, count) {
  const world = new Cannon.World();
  const body = new Cannon.Body({ mass: 1, shape: new Cannon.Sphere(0.5) });
  body.velocity.x = vx;
  assign(settings, world, body);
  world.addBody(body);
  const read = () => [body.position.x, body.position.y, body.velocity.y];
  return record('cannon-es', count, read, () => world.step(dt));
}

/** Arcade's world and body need no browser, unlike the rest of Phaser. */
const flyPhaser = (name) => ({ fps, ...settings }, vx, count) => {
  const World = require(`${folder(name)}/src/physics/arcade/World.js`);
  const Body = require(`${folder(name)}/src/physics/arcade/Body.js`);
  const world = new World({ sys: { scale: { width: 800, height: 600 } } }, { fps });
  const body = world.add(new Body(world));
  body.velocity.x = vx;
  assign(settings, world, body);
  const read = () => [body.x, body.y, body.velocity.y];
  return record(name, count, read, () => world.singleStep());
};

export const libraries = [
  {
    preset: 'planck',
    up: 1,
    damping: 0.8,
    textbook: ({ g, v0, fps, damping }) => ({
      'gravity.y': -g, 'linearVelocity.y': v0, 'linearDamping': damping, 'timeStep': 1 / fps,
    }),
    fly: flyPlanck,
  },
  {
    preset: 'rapier',
    up: 1,
    damping: 0.8,
    textbook: ({ g, v0, fps, damping }) => ({
      'gravity.y': -g, 'linvel.y': v0, 'linearDamping': damping, 'timestep': 1 / fps,
    }),
    fly: flyRapier,
  },
  {
    preset: 'matter',
    up: -1,
    damping: 0.03,
    textbook: ({ g, v0, fps, damping }) => ({
      'gravity.y': g / 1000, 'velocity.y': -v0 / 60, 'frictionAir': damping, 'delta': 1000 / fps,
    }),
    fly: flyMatter,
  },
  {
    preset: 'cannon',
    up: 1,
    damping: 0.4,
    textbook: ({ g, v0, fps, damping }) => ({
      'gravity.y': -g, 'velocity.y': v0, 'linearDamping': damping, 'dt': 1 / fps,
    }),
    fly: flyCannon,
  },
  ...['phaser3', 'phaser4'].map((name) => ({
    preset: 'phaser_arcade',
    up: -1,
    damping: 0.6,
    textbook: ({ g, v0, fps, damping }) => ({
      'gravity.y': g,
      'velocity.y': -v0,
      'useDamping': damping && true,
      'drag.x': damping,
      'drag.y': damping,
      fps,
    }),
    fly: flyPhaser(name),
  })),
];
