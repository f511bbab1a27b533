// Runs generated controllers with each language's own compiler or interpreter. Each program in
// runners/ reads a script, in which every line is one of these commands:
//
//     0 INDEX       create a controller for the character with that index
//     1 VELOCITY    launch the character at that vertical velocity
//     2 DT STICK JUMP ON_FLOOR ON_CEILING ON_WALL VERTICAL ON_LADDER DASH ON_ONE_WAY WALL_TOP
//       ONE_WAY_TOP
//                   run one frame, and print "> VX VY JUST_JUMPED JUST_LANDED JUST_DROPPED"
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { root, runArcd } from '../support/service.js';

/** The folder of the programs that run a script in each language. */
export const runners = `${root}tests/controller/runners`;

/**
 * Returns a route's parsed reply, and throws if the request is refused. It runs arcd as a command,
 * because these tests block for longer than the server keeps an idle connection open.
 */
export function ask(route, request) {
  const { status, stdout } = runArcd([route, '-'], { input: JSON.stringify(request) });
  if (status !== 0) throw new Error(stdout);
  return JSON.parse(stdout);
}

const scratchFolder = mkdtempSync(`${tmpdir()}/arcd-controller-`);
process.once('exit', () => rmSync(scratchFolder, { recursive: true }));

/**
 * Creates a temporary folder with these files. `run` runs a command in it and returns its output,
 * and `take` copies files into it from runners/.
 */
export function folderWith(files) {
  const folder = mkdtempSync(`${scratchFolder}/`);
  for (const { name, text } of files) {
    mkdirSync(`${folder}/${name}`.replace(/[^/]*$/, ''), { recursive: true });
    writeFileSync(`${folder}/${name}`, text);
  }
  const run = (command, args, options) => {
    try {
      return execFileSync(command, args, {
        cwd: folder, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28, timeout: 600_000,
        env: { ...process.env, HOME: folder }, ...options,
      });
    } catch (error) {
      throw new Error(`${command}: ${`${error.stderr}${error.stdout}`.slice(0, 3000)}`);
    }
  };
  const take = (...names) => names.forEach((name) =>
    copyFileSync(`${runners}/${name}`, `${folder}/${name}`));
  return { folder, run, take };
}

/** Returns the script lines for one frame's input. A `launch` comes before the step. */
export function linesOf(input) {
  const values = ['dt', 'stick', 'jump', 'onFloor', 'onCeiling', 'onWall', 'vertical', 'onLadder',
    'dash', 'onOneWay', 'wallTop', 'oneWayTop'].map((name) => Number(input[name] ?? 0));
  return [...input.launch === undefined ? [] : [`1 ${input.launch}`], `2 ${values.join(' ')}`];
}

/** Parses the lines of a runner's output that start with "> " into rows of numbers. */
export const printed = (output) =>
  (output.match(/(?<=^> ).*/gm) ?? []).map((row) => row.split(' ').map(Number));

const numbered = (texts, name) => texts.map((text, i) => ({ name: name(i), text }));

/** The smallest project file that Godot 3 accepts. */
export const GODOT_PROJECT = { name: 'project.godot', text: 'config_version=4\n' };

/**
 * A function for each language, which takes the controllers' source texts and a script, and returns
 * what the runner printed.
 */
export const LANGUAGES = {
  c(texts, input) {
    const { run, take } = folderWith(numbered(texts, (i) => `${i}/controller.h`));
    take('unit.c.in', 'run.c.in');
    const flags = ['-std=c11', '-Werror', ...process.env.C_WARNINGS.split(' '), '-x', 'c'];
    texts.forEach((text, i) => run('gcc', [...flags, `-I${i}`, `-DUNIT=unit${i}`,
      `-DDROPS=${Number(text.includes('just_dropped'))}`, '-c', '-o', `${i}.o`, 'unit.c.in']));
    const units = texts.map((_, i) => `X(unit${i})`).join('');
    run('gcc', [...texts.map((_, i) => `${i}.o`), ...flags, `-DUNITS=${units}`, 'run.c.in', '-lm']);
    return run('./a.out', [], { input });
  },

  csharp(texts, input) {
    const wrapped = texts.map((text, i) => `namespace N${i} {\n${text}}\n`);
    const files = numbered(wrapped, (i) => `${i}.cs`);
    const { run, take } = folderWith(files);
    take('Run.cs');
    run('mcs', ['-warn:4', '-warnaserror', 'Run.cs', ...files.map(({ name }) => name)]);
    return run('mono', ['Run.exe'], { input });
  },

  gdscript(texts, input) {
    const { run, take } = folderWith(
      [...numbered(texts, (i) => `${i}.gd`), GODOT_PROJECT, { name: 'script.txt', text: input }]);
    take('run.gd');
    return run('godot3-server', ['--path', '.', '--script', 'run.gd']);
  },

  javascript(texts, input) {
    const { run, folder } = folderWith(numbered(texts, (i) => `${i}.mjs`));
    return run(process.execPath, [`${runners}/run.js`, folder], { input });
  },

  lua(texts, input) {
    return folderWith(numbered(texts, (i) => `${i}.lua`))
      .run('lua5.4', [`${runners}/run.lua`], { input });
  },
};
