// Translates requests into C that makes the same calls on the library. A field becomes the member
// of the same name, so a test that uses this also checks the header's names.
import { build } from './support.js';

const ENUM_PREFIXES = {
  y_axis: 'ARCD_Y_', up_axis: 'ARCD_UP_AXIS_', profile: 'ARCD_PROFILE_', ground: 'ARCD_GROUND_',
};

/** Returns a C string literal, for a text that has no control characters but line breaks. */
export const literal = (text) => JSON.stringify(text);

function assign(target, name, value) {
  if (value === undefined) return '';
  if (name === 'directions') return `${target}.eight_ways = ${value === 'eight'};`;
  if (name === 'air_jumps') {
    return `${target}.air_jump_count = ${value.length};`
      + value.map((jump, i) => assignAll(`${target}.air_jumps[${i}]`, jump)).join('');
  }
  if (typeof value === 'string') {
    return `${target}.${name} = ${ENUM_PREFIXES[name]}${value.toUpperCase()};`;
  }
  if (Array.isArray(value)) {
    const members = name === 'body' ? ['width', 'height'] : ['x', 'y', 'z'];
    return value.map((number, i) => assign(`${target}.${name}`, members[i], number)).join('');
  }
  if (typeof value === 'object') return assignAll(`${target}.${name}`, value);
  return `${target}.${name} = ${value};`;
}

const assignAll = (target, fields) =>
  Object.entries(fields).map(([name, value]) => assign(target, name, value)).join('');

const define = (type, name, fields) =>
  `arcd_${type}_def ${name} = arcd_default_${type}_def(); ${assignAll(name, fields)}`;

function shape({ x, y, width, height, points, open = false, one_way: oneWay }) {
  const outline = points
    ? `.points = (const arcd_vec2[]){${points.map((point) => `{${point}}`)}},
       .point_count = ${points.length}, .open = ${open}`
    : `.rect = {${[x, y, width, height]}}`;
  const direction = oneWay === true ? 'up' : oneWay || 'none';
  return `{${outline}, .one_way = ARCD_ONE_WAY_${direction.toUpperCase()}}`;
}

/** Returns statements that define `world` from a level's shapes. */
export function createWorld({ y_axis: yAxis, bounds, ...level }) {
  const lists = ['solid', 'hazard', 'ladder'].filter((kind) => level[`${kind}s`]?.length)
    .map((kind) => `level.${kind}s = (const arcd_shape[]){${level[`${kind}s`].map(shape)}};
                    level.${kind}_count = ${level[`${kind}s`].length};`);
  return `${define('world', 'level', { y_axis: yAxis, bounds })} ${lists.join('')}
          arcd_world *world = arcd_create_world(&level, &error);`;
}

/** Returns statements that solve a request, and print its trajectory and its states at `times`. */
export const solve = (solver, { level, ...fields }, times) => `{
  ${define(solver, 'def', fields)} ${level ? 'def.world = world;' : ''}
  print_trajectory(arcd_solve_${solver}(&def, &error), (const double[]){${[...times, 0]}},
                   ${times.length}); }`;

function inputList(inputs) {
  const items = inputs.map(({ frames = 1, stick = 0, vertical = 0, jump, dash }) =>
    `{${frames}, {${stick}, ${vertical},
                  ${jump ? 'ARCD_BUTTON_JUMP' : 0} | ${dash ? 'ARCD_BUTTON_DASH' : 0}}}`);
  return `(const struct held_input[]){${[...items, '{.frames = -1}']}}`;
}

/** Returns statements that play a /play request through the typed definitions. */
export const playTyped = ({ level, character, start, fps, inputs }) => `
  ${createWorld(level)} ${define('character', 'def', { ...character, start, fps })}
  def.world = world;
  print_run(arcd_create_character(&def, &error), ${inputList(inputs)});
  arcd_destroy_world(world);`;

/** Returns statements that play a /play request through the calls that take JSON. */
export const playLoaded = ({ level, inputs, ...fields }) => `
  arcd_world *world = arcd_load_world(${literal(JSON.stringify(level))}, &error);
  print_run(arcd_load_character(world, ${literal(JSON.stringify(fields))}, &error),
            ${inputList(inputs)});
  arcd_destroy_world(world);`;

/** Runs each list of statements in a function of its own, and returns the JSON that they print. */
export function runStatements(installed, blocks) {
  const source = `#include "print.h"
    ${blocks.map((block, i) => `static void block${i}(void) { ${block} }`).join('\n')}
    int main(void) { ${blocks.map((_, i) => `block${i}();`).join('\n')} }\n`;
  const program = build(installed, source, { compiler: 'cc -std=c99 -Wall -Werror' });
  return program.run().trim().split('\n').map((line) => JSON.parse(line));
}
