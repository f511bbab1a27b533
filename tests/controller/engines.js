// Runs a generated controller and its engine adapter in the real engine, with y growing downward.
//
// A job is { fps, body, solids, ladder, keys }. `solids` are as /level gives them, `ladder` is an
// optional box, and `keys` has one string per frame that names the keys which are down. The result
// is the position of the feet before each frame.
import { createRequire } from 'node:module';
import { root } from '../support/service.js';
import { folderWith, GODOT_PROJECT, printed } from './languages.js';

export const require = createRequire(`${root}tests/conformance/`);

/**
 * Returns a function that runs a job in Phaser. It loads only Arcade's world and bodies, which need
 * no browser, unlike the rest of Phaser.
 */
const phaser = (name, collidesInUpdate) => async (files, job) => {
  const { fps, body: box, solids, ladder, keys } = job;
  const [World, Body, StaticBody] = ['World', 'Body', 'StaticBody'].map((part) =>
    require(`${root}tests/conformance/node_modules/${name}/src/physics/arcade/${part}.js`));
  const { folder } = folderWith([...files, { name: 'package.json', text: '{"type":"module"}' }]);
  const { control } = await import(`${folder}/player.js`);

  const world = new World({ sys: { scale: { width: 800, height: 600 } } },
    { fps, gravity: { y: 900 } });
  const addBody = (body, { x, y, width, height, one_way: isOneWay }) => {
    if (isOneWay) Object.assign(body.checkCollision, { down: false, left: false, right: false });
    body.setSize(width, height, false).position.set(x, y);
    body.updateCenter();
    return world.add(body);
  };
  const body = addBody(new Body(world), box).setDrag(500);
  const walls = solids.map((solid) => addBody(new StaticBody(world), solid));
  if (!collidesInUpdate) for (const wall of walls) world.addCollider(body, wall);
  const cursors = { left: {}, right: {}, up: {}, down: {}, space: {}, shift: {} };
  const scene = { physics: { world }, input: { keyboard: { createCursorKeys: () => cursors } } };
  control({ body, scene }, () => ladder !== undefined
    && body.center.x >= ladder.x && body.center.x <= ladder.x + ladder.width
    && body.bottom >= ladder.y && body.bottom <= ladder.y + ladder.height);

  return keys.map((down) => {
    const feet = [body.center.x, body.bottom];
    for (const [key, state] of Object.entries(cursors)) {
      state.isDown = down.includes({ space: 'jump', shift: 'dash' }[key] ?? key);
    }
    world.update(0, 1000 / fps + 1e-9);
    if (collidesInUpdate) for (const wall of walls) world.collide(body, wall);
    world.postUpdate();
    return feet;
  });
};

function godot(files, job) {
  const { run, take } = folderWith(
    [...files, GODOT_PROJECT, { name: 'job.json', text: JSON.stringify(job) }]);
  take('scene.gd');
  // --fixed-fps only makes Godot run as fast as it can; the job sets the physics rate.
  const args = ['--path', '.', '--fixed-fps', '240', '--script', 'scene.gd'];
  return printed(run('godot3-server', args));
}

function love(files, job) {
  const table = JSON.stringify(job).replace(/"(\w+)":/g, '$1=').replace(/\[/g, '{').replace(/]/g, '}');
  const { run, take } = folderWith([...files, { name: 'job.lua', text: `return ${table}` }]);
  take('main.lua', 'conf.lua');
  return printed(run('love', ['.']));
}

/**
 * The engines to test in. `play(files, job)` runs a job. `margin` is the gap in pixels that the
 * engine keeps at a contact: none in Arcade, the safe margin in Godot, and in LÖVE Box2D's skin of
 * 0.01 m on each of two polygons, at 30 pixels a metre. With `hasSeams`, a body can catch on the
 * seams of a wall, as docs/controller.md says. With `hidesSolids`, the adapter cannot look for
 * walls, ledges and one-way tops, which that page says too.
 */
export const ENGINES = [
  { title: 'Phaser 3', engine: 'phaser', margin: 1e-6, play: phaser('phaser3') },
  { title: 'Phaser 4', engine: 'phaser', margin: 1e-6, play: phaser('phaser4') },
  ...[3, 4].map((version) => ({
    title: `Phaser ${version} with collide() in update()`, engine: 'phaser', margin: 1e-6,
    play: phaser(`phaser${version}`, true), hasSeams: true, hidesSolids: true,
  })),
  { title: 'Godot 3', engine: 'godot3', margin: 0.08, play: godot, hasSlopes: true },
  { title: 'LÖVE', engine: 'love', margin: 0.6, play: love, hasSlopes: true },
];
