// Tests the default properties of classes, which are stored in a Tiled project and not in the map.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { onDisk } from '../support/disk.js';
import { assertLike, assertProblem, withService } from '../support/suite.js';
import { importer } from '../tiled/imports.js';
import {
  box, flag, map, objects, shaped, templateXml, tiles, tileset, times, tmx,
} from '../tiled/maps.js';

const CLASS_USES = ['property', 'layer', 'object', 'tile'];
const member = (name, value) =>
  ({ name, type: typeof value === 'string' ? 'string' : 'bool', value });
const classOf = (name, members, useAs = CLASS_USES) =>
  ({ name, type: 'class', color: '#ffa0a0a4', members, useAs });
const nested = (name, propertyType, value = {}) => ({ name, type: 'class', propertyType, value });
const projectOf = (...propertyTypes) =>
  JSON.stringify({ automappingRulesFile: '', folders: ['.'], propertyTypes });

const plank = classOf('Plank', [member('one_way', true), member('collision', '')]);
const project = projectOf(plank, classOf('Deck', [nested('body', 'Plank')]),
  classOf('Sheet', plank.members, ['layer']),
  { name: 'Wood', type: 'enum', storageType: 'string', values: ['oak'] });

const withObject = (more, ...tileList) =>
  map([objects('Solid', [box(0, 16, 16, 16, more)])], { tilesets: [tileset(tileList)] });
const withTile = (tile, more) =>
  map([tiles('Ground', [[1]], more)], { tilesets: [tileset([{ id: 0, ...tile }])] });
const bodyOf = (value) =>
  ({ properties: [{ name: 'body', type: 'class', propertytype: 'Plank', value }] });
const isOneWay = ({ solids }) => solids.length === 1 ? solids[0].one_way ?? false : solids;

withService('/level with a Tiled project', (service) => {
  const { read, send } = importer(service);

  // Tiled's manual gives the priority under "Custom Properties": own, template, tile, then class.
  for (const [title, source, expected] of [
    ['an object', withObject({ type: 'Plank' }), true],
    ['an object of Tiled 1.9', withObject({ class: 'Plank' }), true],
    ['a tile', withTile({ type: 'Plank' }), true],
    ['a tile\'s shape', withTile(shaped(0, box(0, 0, 16, 4, { type: 'Plank' }))), true],
    ['a layer', withTile({}, { class: 'Sheet' }), true],
    ['an object by its tile', withObject({ gid: 1 }, { id: 0, type: 'Plank' }), true],
    ['an object by its template', withObject({ template: 't.tx' }), true],
    ['a property', withObject(bodyOf({})), true],
    ['a member of a class', withObject({ type: 'Deck' }), true],
    ['no object that overrides it',
      withObject({ type: 'Plank', ...flag('one_way', false) }), false],
    ['no layer that overrides it',
      withTile({}, { class: 'Sheet', ...flag('one_way', false) }), false],
    ['no property that overrides it', withObject(bodyOf({ one_way: false })), false],
    ['no object whose tile overrides it',
      withObject({ type: 'Plank', gid: 1 }, { id: 0, ...flag('one_way', false) }), false],
    ['no object with another class than its tile',
      withObject({ type: 'Rock', gid: 1 }, { id: 0, type: 'Plank' }), false],
    ['no object of a class that is for layers', withObject({ type: 'Sheet' }), false],
    ['no class that is spelled in another case', withObject({ type: 'PLANK' }), false],
  ]) {
    it(`gives a class's default to ${title}`, async () => {
      for (const m of [JSON.stringify(source), tmx(source)]) {
        const files = { m, 't.tx': templateXml({ object: { type: 'Plank' } }) };
        assert.equal(isOneWay(await read({ files })), false);
        assert.equal(isOneWay(await read({ files: { ...files, 'a.tiled-project': project } })),
          expected);
      }
    });
  }

  const m = tmx(withObject({ type: 'Plank' }));

  it('lists defaults among a marker\'s properties, and selects by them', async () => {
    const files = {
      m: tmx(map([objects('A', [box(0, 0, 4, 4, { type: 'Key' }), box(9, 0, 4, 4)])])),
      p: projectOf(classOf('Key', [member('metal', 'gold')])),
    };
    assertLike((await read({ files }, 'solid=,')).markers[0].properties, { metal: 'gold' });
    assertLike((await read({ files }, 'solid=A:metal=gold')).solids, [box(0, 0, 4, 4)]);
  });

  it('finds the nearest project on the disk, also from another folder', (t) => {
    const { run } = onDisk(t, {
      'game.tiled-project': projectOf(classOf('Plank', [])),
      'art/Game.Tiled-Project': `\uFEFF${project.replaceAll(',', ',\r\n')}`,
      'art/._Game.tiled-project': '\0\x05\x16\x07',
      'art/maps/cave/m.tmx': m,
      'm.tmx': m,
    });
    assert.equal(isOneWay(run(['level', 'art/maps/cave/m.tmx'])), true);
    assert.equal(isOneWay(run(['level', 'm.tmx'])), false);
    assert.equal(isOneWay(run(['level', 'm.tmx', 'art/Game.Tiled-Project'])), true);
  });

  it('reads the object types that a project of Tiled 1.8 names', (t) => {
    for (const types of [
      '<objecttypes><objecttype name="Plank" color="#a0a0a4">'
      + '<property name="one_way" type="bool" default="true"/></objecttype></objecttypes>',
      JSON.stringify([{ name: 'Plank', color: '#a0a0a4', properties: plank.members }]),
    ]) {
      const { run } = onDisk(t, {
        'game.tiled-project': '{"objectTypesFile": "data/types"}', 'data/types': types, 'm.tmx': m,
      });
      assert.equal(isOneWay(run(['level', 'm.tmx'])), true);
    }
  });

  it('refuses two projects that disagree on a class of the map, and no others', async () => {
    const other = projectOf(classOf('Plank', [member('one_way', false)]));
    assertProblem(await send({ files: { m, a: project, b: other } }),
      { code: 'conflict', detail: /"Plank" has other defaults in a than in b/ });
    assert.equal(isOneWay(await read({ files: { m, a: project, b: projectOf(plank) } })), true);
    assert.equal(isOneWay(await read({ files: { 'a/m': m, 'a/p': project, 'b/p': other } })), true);
  });

  it('refuses a class that contains itself, or that doubles at each of many levels', async () => {
    const circular = projectOf(classOf('Plank', [nested('a', 'Plank')]));
    assertProblem(await send({ files: { m, p: circular } }),
      { code: 'limit', detail: /"Plank" in p contains itself/ });
    const chain = times(60, (i) =>
      classOf(i ? `c${i}` : 'Plank', ['a', 'b'].map((name) => nested(name, `c${i + 1}`))));
    const deep = projectOf(...chain, classOf('c60', plank.members));
    assertProblem(await send({ files: { m, p: deep } }),
      { code: 'limit' });
  });
});
