// Tests the request and reply of /controller. The tests in tests/controller run the generated code
// in each language.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { runArcd } from '../support/service.js';
import { assertLike, assertProblem, column, withService } from '../support/suite.js';

const character = { jump: { height: 3, apex_time: 0.5 }, run_speed: 5 };
const requestWithJump = (more) =>
  ({ character: { ...character, jump: { ...character.jump, ...more } } });
const withCharacter = (more) => ({ character: { ...character, ...more } });

withService('/controller', (service) => {
  const generate = (request) => service.solve('/controller', { character, ...request });
  const loadController = async (request) => {
    const { files } = await generate({ language: 'javascript', ...request });
    const module = await import(`data:text/javascript,${encodeURIComponent(files[0].text)}`);
    return new module.Controller();
  };

  it('writes a controller whose first frame is on the parabola, in either axis', async () => {
    const input = { stick: -1, jump: true, onFloor: true };
    assertLike((await loadController({})).step(0.1, input), { vx: -5, vy: 12 - 24 * 0.05 });
    assertLike((await loadController({ y_axis: 'down' })).step(0.1, input), { vx: -5, vy: -10.8 });
  });

  it('keeps the run speed at the apex, reaches the height, and lands on time', async () => {
    const jump = { height: 42, apex_time: 0.335 };
    // At 60 fps the apex is a tenth of the way into the 21st frame.
    const controller = await loadController({ character: { jump, run_speed: 110 } });
    let y = 0;
    for (let frame = 1; frame <= 40; frame++) {
      const { vx, vy } = controller.step(1 / 60, { stick: 1, jump: true, onFloor: frame === 1 });
      y += vy / 60;
      const height = frame === 21 ? 42 : 42 * (1 - (frame / 60 / 0.335 - 1) ** 2);
      assertLike([vx, y], [110, height], 1e-6);
    }
  });

  it('ends a dash on time within a frame, and runs and falls for the rest of it', async () => {
    const controller = await loadController(withCharacter({ dash: { speed: 20, duration: 0.15 } }));
    const input = { stick: 1, dash: true };
    assertLike(controller.step(0.1, input), { vx: 20, vy: 0 });
    // Half of this frame is the dash. In the other half, a gravity of 24 pulls the body down 0.03.
    assertLike(controller.step(0.1, input), { vx: (20 + 5) / 2, vy: -0.3 });
  });

  it('moves as a plain controller does if the advanced moves get no input', async () => {
    const plain = await loadController({});
    const advanced = await loadController(withCharacter({
      wall_slide_speed: 1, wall_jump: { height: 1, horizontal_speed: 1 },
      dash: { speed: 20, duration: 0.15 }, drop_through: true, ledge_grab: 1,
    }));
    for (let frame = 0; frame < 20; frame++) {
      const input = { stick: frame % 3 - 1, jump: frame % 2 === 1, onFloor: frame < 2 };
      assertLike(advanced.step(0.1, input), plain.step(0.1, input));
    }
  });

  it('takes the language and the axis from the engine', async () => {
    for (const [engine, language, axis, names, wasRun] of [
      ['godot3', 'gdscript', 'down', ['controller.gd', 'player.gd'], true],
      ['godot4_character', 'gdscript', 'down', ['controller.gd', 'player.gd'], false],
      ['unity', 'csharp', 'up', ['Controller.cs', 'Player.cs'], false],
      ['unity2d', 'csharp', 'up', ['Controller.cs', 'Player.cs'], false],
      ['Phaser', 'javascript', 'down', ['controller.js', 'player.js'], true],
      ['love', 'lua', 'down', ['controller.lua', 'player.lua'], true],
    ]) {
      const reply = await generate({ engine });
      assertLike(reply, { language, y_axis: axis });
      assert.deepEqual(column(reply.files, 'name'), names);
      assert.deepEqual(column(reply.warnings, 'code'), wasRun ? [] : ['engine_not_run']);
      assert.equal(/has not been run/.test(reply.files[1].text), !wasRun);
      assert.deepEqual(reply.files[0], (await generate({ language, y_axis: axis })).files[0]);
    }
  });

  it('gives the same code as JSON, as plain text and on the command line', async () => {
    const [{ text }] = (await generate({ language: 'lua' })).files;
    const fields = ['character.jump.height=3', 'character.jump.apex_time=30f',
      'character.run_speed=5', 'language=lua', 'format=code'];
    const reply = await service.send(`/controller?${fields.join('&')}`);
    assert.equal(reply.headers.get('content-type'), 'text/plain; charset=utf-8');
    assert.equal(reply.text, text);
    assertLike(runArcd(['controller', ...fields]), { status: 0, stdout: text });
    const input = JSON.stringify(character);
    const { stdout } = runArcd(['controller', 'character=@-', ...fields.slice(3)], { input });
    assert.equal(stdout, text);
    assert.equal(runArcd(['controller', 'language=c']).status, 1);
  });

  it('converts times that are given in frames with fps', async () => {
    const { files }
      = await generate({ ...withCharacter({ coyote_time: '6f' }), fps: 30, language: 'c' });
    assert.match(files[0].text, /COYOTE_TIME 0\.2\n/);
  });

  it('warns about a field that it does not use', async () => {
    const jump = { ...character.jump, min_height: 1, release: { max_speed: 2 } };
    const { warnings } = await generate({ ...withCharacter({ jump }), language: 'c' });
    assert.deepEqual(column(warnings, 'code'), ['min_height_unused']);
  });

  it('answers a batch, but only as JSON', async () => {
    const replies = await service.solve('/controller', {
      defaults: { character }, items: [{ language: 'c' }, { language: 'c', format: 'code' }],
    });
    assertLike(replies, [{ language: 'c' }, { code: 'conflict', field: 'format' }]);
  });

  it('refuses bad input, and names the field and the cause', async () => {
    for (const [request, code, field, detail] of [
      [{ character: null }, 'missing', 'character', /required/],
      [{ language: null }, 'missing', 'language', /csharp.*engine/],
      [{ language: 'c"; evil()' }, 'invalid', 'language', /gdscript/],
      [{ engine: 'godot4' }, 'conflict', 'language', /in gdscript/],
      [{ engine: 'box2d' }, 'invalid', 'engine', /godot3/],
      [{ format: 'svg' }, 'invalid', 'format', /code/],
      [withCharacter({ run_speed: null }), 'missing', 'character.run_speed', /required/],
      [withCharacter({ acceleration: 0 }), 'invalid', 'character.acceleration', /above 0/],
      [withCharacter({ coyote: 0.1 }), 'unknown_field', 'character.coyote', /coyote_time/],
      [withCharacter({ air_jumps: [{}] }), 'missing', 'character.air_jumps.0', /height|required/],
      [withCharacter({ air_jumps: [{ height: 1, velocity: 1 }] }), 'conflict', 'character.air_jumps.0', /one/],
      [withCharacter({ air_jumps: Array(9).fill({ height: 1 }) }), 'limit', 'character.air_jumps', /is 8/],
      [requestWithJump({ apex_time: null }), 'missing', 'character.jump.apex_time', /two of/],
      [requestWithJump({ v0: 0 }), 'invalid', 'character.jump.initial_velocity', /not be 0/],
      [requestWithJump({ release: { time: 0 } }), 'unknown_field', 'character.jump.release.time', /max_speed/],
      [requestWithJump({ fall_time: 1, fall_multiplier: 2 }), 'conflict', 'character.jump.fall_time', /one/],
    ]) {
      const reply = await service.post('/controller', { character, language: 'c', ...request });
      assertProblem(reply, { code, field, detail });
    }
  });

  it('offers the nearest value that works for a nested field of the character', async () => {
    for (const [name, value, nearest] of [
      ['hold_time', '40f', 0.4999995], ['min_height', 4, 3], ['gravity', 20, 24],
    ]) {
      const postWith = (tried) =>
        service.post('/controller', { ...requestWithJump({ [name]: tried }), language: 'c' });
      assertProblem(await postWith(value), { field: `character.jump.${name}`, nearest });
      assert.equal((await postWith(nearest)).status, 200);
    }
  });
});
