// Tests that api/arcd.schema.json agrees with `arcd check` about which project files are valid.
import Ajv from 'ajv/dist/2020.js';
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { baseProject, game, gap, hero, tiledMap } from '../support/game.js';
import { root } from '../support/service.js';
import { times } from '../tiled/maps.js';

const readJson = (path) => JSON.parse(readFileSync(root + path, 'utf8'));
const schema = readJson('api/arcd.schema.json');
const validate
  = new Ajv({ allowUnionTypes: true, strictTypes: false, strictTuples: false }).compile(schema);

const files = { 'a.tmx': tiledMap(gap(5)), 'b.tmx': '', 'hero.json': JSON.stringify(hero) };
const inOverride = (override) => ({ overrides: { 'a.tmx': override } });
const overrides = (count) => ({
  overrides: Object.fromEntries(times(count, (i) => [`[a${i}].tmx`, {}])),
});
const paddedPath = (length) => `.${'/'.repeat(length - 6)}a.tmx`;

describe('the schema of the project file', () => {
  it('has exactly the members that the command lists', (test) => {
    const unknown = { zzzzzzzzzzzz: 1 };
    const { properties } = schema;
    const override = properties.overrides.additionalProperties;
    for (const [project, { properties: members }] of [
      [unknown, schema],
      [{ import: unknown }, properties.import],
      [{ reach: unknown }, properties.reach],
      [{ character: unknown }, schema.$defs.Character],
      [inOverride(unknown), override],
      [inOverride({ reach: unknown }), override.properties.reach],
    ]) {
      const { detail } = game(test, files, project).json().errors[0];
      const listed = detail.split('there are ')[1].split(', ');
      assert.deepEqual(listed.sort(), Object.keys(members).sort());
    }
    const { detail } = game(test, files, { fail_on: 'z' }).json().errors[0];
    assert.deepEqual(detail.split('one of ')[1].split(', '), properties.fail_on.anyOf[0].enum);
  });

  it('accepts and refuses the same files as the command', (test) => {
    for (const [isValid, project] of [
      [true, { $schema: 'arcd.schema.json', levels: 'a.tmx', character: 'hero.json' }],
      [true, { skip: 'b.tmx', fail_on: 'trap' }],
      [true, { reach: { start: [8, 80], exit: 'Door', goals: ['Door'], engine: 'box2d' } }],
      [true, inOverride({ character: { jump: { height: 50 }, body: null }, fail_on: [] })],
      [true, inOverride({ character: 'hero.json', import: { solid: null }, reach: { fps: 30 } })],
      [false, { levels: undefined }],
      [false, { levels: [] }],
      [false, { character: undefined }],
      [false, { character: { run_speed: 1 } }],
      [false, { character: { ...hero, jump: { ...hero.jump, hight: 1 } } }],
      [false, { reach: { min_slack: -1 } }],
      [false, { reach: { character: hero } }],
      [false, inOverride({ character: { run_speed: 0 } })],
      [false, inOverride({ reach: { springs: [{ height: 1 }] } })],
      [false, inOverride({ levels: ['a.tmx'] })],
      ...[true, false].flatMap((isWithin, over) => [
        { levels: times(1000 + over, () => 'a.tmx') },
        { levels: paddedPath(1024 + over) },
        { skip: times(1000 + over, () => 'b.tmx') },
        { fail_on: times(16 + over, () => 'trap') },
        overrides(1000 + over),
      ].map((limited) => [isWithin, limited])),
    ]) {
      const text = JSON.stringify({ ...baseProject, ...project });
      assert.equal(validate(JSON.parse(text)), isValid, `the schema, for ${text.slice(0, 300)}`);
      assert.equal(!game(test, files, project).json().errors.length, isValid, text.slice(0, 300));
    }
  });

  it('accepts the stored fixture and the project files in the docs', () => {
    const page = readFileSync(`${root}docs/check.md`, 'utf8');
    const examples = [...page.matchAll(/^(?:```json|cat > arcd\.json.*)\n(\{\n[^]*?^\})/gm)];
    assert.ok(examples.length >= 2);
    for (const project of [readJson('tests/fixtures/project-v1/arcd.json'),
      ...examples.map((match) => JSON.parse(match[1]))]) {
      assert.ok(validate(project), JSON.stringify(validate.errors));
    }
  });
});
