// Tests the points, paths, references and ids of markers: in an import, and in a solver's request.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { onDisk } from '../support/disk.js';
import { runArcd } from '../support/service.js';
import { assertProblem, column, withService } from '../support/suite.js';
import { codes, importer } from '../tiled/imports.js';
import { entities, entity, field, project, refTo, room } from '../tiled/ldtk.js';
import {
  box, group, map, objects, polygon, polyline, templateXml, tiles, tileset, times,
} from '../tiled/maps.js';

const refers = (targets) => ({
  properties: Object.entries(targets).map(([name, value]) => ({ name, type: 'object', value })),
});
const point = (id, more) => box(0, 0, 0, 0, { id, point: true, ...more });
const withThings = (list, more) => map([objects('Things', list)], more);
const withEntities = (list, more) =>
  project([room('A', 0, 0, ['#'], [], { layerInstances: [entities(list, more)] })]);

withService('/level with points and references', (service) => {
  const { read, readBoth, send } = importer(service);
  const markersOf = async (file, options = 'solid=,') => (await read(file, options)).markers;

  it('lists the points of polylines and polygons where Tiled draws them', async () => {
    const { markers } = await readBoth(map([group('Group', [objects('Things', [
      box(10, 20, 0, 0, polyline([0, 0], [30, 0], [30, 0], [30, -5])),
      box(10, 20, 0, 0, { ...polygon([0, 0], [30, 0], [30, -5]), rotation: 90 }),
      box(10, 20, 8, 8, { ellipse: true }),
    ], { offsetx: 100 })], { offsety: 0.5 })]), 'solid=,');
    assert.deepEqual(column(markers, 'points'), [
      [[110, 20.5], [140, 20.5], [140, 20.5], [140, 15.5]],
      // A quarter turn clockwise takes right to down, and up to right.
      [[110, 20.5], [110, 50.5], [115, 50.5]],
      undefined,
    ]);
    assert.deepEqual(column(markers, 'open'), [true, undefined, undefined]);
  });

  it('lists object properties as references, and ids only for their targets', async () => {
    const { markers } = await readBoth(withThings([
      point(1, refers({ opens: 3, unset: 0, gone: 99 })),
      point(2, { properties: [{ name: 'count', type: 'int', value: 1 }] }),
      point(3, refers({ self: 3 })),
    ]));
    assert.deepEqual(column(markers, 'references'),
      [{ opens: ['3'], gone: ['99'] }, undefined, { self: ['3'] }]);
    assert.deepEqual(column(markers, 'id'), [undefined, undefined, '3']);
    assert.deepEqual(markers[0].properties, { opens: 3, unset: 0, gone: 99 });
  });

  it('reads the objects in a list property, in JSON and in XML', async () => {
    const items = [['object', 2], ['int', 1], ['object', 0], ['object', 7]];
    const value = items.map(([type, own]) => ({ type, value: own }));
    const json = withThings([point(1, { properties: [{ name: 'opens', type: 'list', value }] }),
      point(2)]);
    const xml = `<map width="8" height="8" tilewidth="16" tileheight="16">
      <objectgroup name="Things"><object id="1">
      <properties><property name="opens" type="list">${
        items.map(([type, own]) => `<item type="${type}" value="${own}"/>`).join('')
      }</property></properties></object><object id="2"/></objectgroup></map>`;
    for (const file of [json, xml]) {
      assert.deepEqual((await markersOf(file)).map(({ id, references }) => [id, references]),
        [[undefined, { opens: ['2', '7'] }], ['2', undefined]]);
    }
  });

  it('inherits references and points from a template, unless they are overridden', async () => {
    const template = templateXml({
      object: { id: 5, ...polyline([0, 0], [4, 8]), ...refers({ opens: 5 }) },
    });
    const instance = (id, more) => ({ id, template: 'key.tx', x: id, y: 0, ...more });
    const markers = await markersOf({ files: { 'key.tx': template, 'map.tmj': withThings([
      instance(1), instance(2, refers({ opens: 1 })), instance(3, refers({ opens: 0 })),
      instance(4, { properties: [{ name: 'opens', type: 'string', value: 'all' }] }),
    ]) } });
    assert.deepEqual(column(markers, 'references'),
      [{ opens: ['5'] }, { opens: ['1'] }, undefined, undefined]);
    assert.deepEqual(column(markers, 'id'), ['1', undefined, undefined, undefined]);
    assert.deepEqual(markers[1].points, [[2, 0], [6, 8]]);
  });

  it('gives a tile its references, and an id to a solid that is listed too', async () => {
    const file = map([
      tiles('Keys', [[1]]), objects('Things', [box(0, 0, 8, 8, { id: 4, name: 'Gate' })]),
    ], { tilesets: [tileset([{ id: 0, ...refers({ opens: 4 }) }])] });
    const { markers, solids } = await readBoth(file, 'solid=Things&markers=Keys,Things:Gate');
    assert.deepEqual(solids, [box(0, 0, 8, 8)]);
    assert.deepEqual(markers.map(({ id, references }) => [id, references]),
      [[undefined, { opens: ['4'] }], ['4', undefined]]);
  });

  it('reads the references, points and enums of LDtk entities', async () => {
    const fieldInstances = [
      field('door', 'EntityRef', refTo('b')),
      field('all', 'Array<EntityRef>', [refTo('far'), null, refTo('b')]),
      field('home', 'Point', { cx: 0, cy: 2 }),
      field('patrol', 'Array<Point>', [{ cx: 3, cy: 1 }, null, { cx: -1, cy: 0 }]),
      field('type', 'LocalEnum.Items', 'BlueCard'),
      field('noDoor', 'EntityRef', null), field('noPath', 'Array<Point>', []),
      field('loot', 'Array<LocalEnum.Items>', ['Key']),
    ];
    const markers = await markersOf(withEntities([
      entity('Key', 20, 24, { iid: 'a', __pivot: [0.5, 1], fieldInstances }),
      entity('Door', 0, 0, { iid: 'b' }),
    ], { __gridSize: 8, __pxTotalOffsetX: 100, __pxTotalOffsetY: -1 }));
    assert.deepEqual(markers, [{
      name: '', class: 'Key', layer: 'Things', ...box(112, 7, 16, 16),
      properties: { type: 'BlueCard' },
      references: { door: ['b'], all: ['far', 'b'] },
      paths: { home: [[104, 19]], patrol: [[128, 11], [96, 3]] },
    }, { name: '', class: 'Door', layer: 'Things', ...box(100, -1, 16, 16), id: 'b' }]);
  });

  it('does not let the commands mistake a path for the warnings of the import', (test) => {
    const fieldInstances = [
      field('warnings', 'Point', { cx: 0, cy: 0 }), field('detail', 'String', 'Mind the gap'),
    ];
    const file = withEntities(times(2, () => entity('Sign', 0, 0, { fieldInstances })));
    const { cwd } = onDisk(test, { 'game.ldtk': JSON.stringify(file) });
    const { stderr } = runArcd(['jump', 'height=3', 'apex_time=1', 'level=@game.ldtk'], { cwd });
    assert.match(stderr, /nothing in this level was taken as solid/);
    assert.doesNotMatch(stderr, /Mind the gap/);
  });

  it('names an LDtk field whose value does not fit its type', async () => {
    for (const [type, value, detail] of [
      ['Point', { cx: 1 }, /"to" is a Point, but its value lacks cx or cy/],
      ['Array<EntityRef>', [4], /"to" is an EntityRef, but its value has no entityIid/],
    ]) {
      const fieldInstances = [field('to', type, value)];
      const file = withEntities([entity('Key', 0, 0, { fieldInstances })]);
      assertProblem(await send(file), { field: '__value', detail });
    }
  });

  it('keeps the markers, and warns, when points or references are past their limits', async () => {
    const importWith = (points, references) => read(withEntities([entity('A', 0, 0, {
      iid: 'a',
      fieldInstances: [
        field('path', 'Array<Point>', times(points, (cx) => ({ cx, cy: 0 }))),
        field('to', 'Array<EntityRef>', times(references, () => refTo('a'))),
      ],
    })]), 'solid=,');
    const summary = (level) => [level.markers[0].paths?.path.length,
      level.markers[0].references?.to.length, level.markers[0].id, ...codes(level)];
    assert.deepEqual(summary(await importWith(20000, 10001)),
      [20000, undefined, undefined, 'references_left_out', 'no_solids']);
    const level = await importWith(20001, 10000);
    assert.deepEqual(summary(level), [undefined, 10000, 'a', 'points_left_out', 'no_solids']);
    await service.solve('/jump', { height: 3, apex_time: 1, level });
  });
});

withService('a solver with the properties of markers', (service) => {
  const jump = (marker) => service.post('/jump',
    { height: 3, apex_time: 1, level: { solids: [], markers: [{ x: 0, y: 0, ...marker }] } });

  it('accepts properties of any type, and the points of an import', async () => {
    const { text } = await jump({});
    const mixed = { a: [1], b: { c: null }, d: 1e300 };
    for (const properties of [null, 3, '', 'a', true, [1, {}], mixed]) {
      assert.equal((await jump({ properties })).text, text);
    }
    const imported = { id: '1', points: [[0, 0]], open: true, paths: { a: [[1, 2]] } };
    assert.equal((await jump({ ...imported, references: { to: ['1'] } })).text, text);
  });

  it('names a bad id or reference', async () => {
    for (const [marker, name, detail] of [
      [{ id: 3 }, 'id', /must be text, not a number/],
      [{ references: ['3'] }, 'references', /must be an object .*, not a list/],
      [{ references: { to: 3 } }, 'references.to', /must be a list of ids .*, not a number/],
      [{ references: { to: ['3', 4] } }, 'references.to.1', /must be text, not a number/],
      [{ references: { a: times(10000, String), b: ['1'] } }, 'references', /limit is 10000/],
    ]) assertProblem(await jump(marker), { field: `level.markers.0.${name}`, detail });
  });
});
