// Takes the screenshot of the extension that docs/tiled.md shows.
import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { root, startService } from '../support/service.js';
import { inTiled } from './editor.js';

/** The example has no images, so each layer gets a plain tile of its own colour. */
const COLOURS = ['#6b7785', '#e5534b', '#d4a72c'];
const tiles = COLOURS.map((_, id) =>
  `<tile id="${id}"><image width="16" height="16" source="${id}.xpm"/></tile>`);
const xpm = (colour) => `/* XPM */\nstatic char *t[] = {"16 16 1 1", "# c ${colour}"${
  `,\n"${'#'.repeat(16)}"`.repeat(16)}};\n`;
let layer = 0;
const cave = readFileSync(`${root}api/examples/cave.tmx`, 'utf8')
  .replace('<tile id="0"/>', tiles.join('')).replace('tilecount="1"', 'tilecount="3"')
  .replace(/(?<=csv">)[^<]*/g, (cells) => cells.replaceAll('1', String(++layer)));
const images = Object.fromEntries(COLOURS.map((colour, id) => [`${id}.xpm`, xpm(colour)]));

const service = await startService();
const { text } = await service.send('/tiled/arcd.js');
await inTiled(text, { 'cave.tmx': cave, ...images }, ({ tiled, map }) => {
  const values = {
    'height': 42, 'apex_time': 0.33, 'min_height': 8, 'run_speed': 110, 'coyote_time': 0.08,
    'body.width': 10, 'body.height': 20, 'goals': 'Coin', 'exit': 'Door',
  };
  for (const name of Object.keys(values)) map.setProperty(`arcd.${name}`, String(values[name]));
  tiled.trigger('ArcdCheckReach');
  tiled.trigger('MapProperties');
}, {
  async look(display) {
    const run = (command) =>
      execSync(command, { cwd: root, env: { ...process.env, DISPLAY: display } });
    // Closes the empty Project view, fills the screen, and fits the map to it.
    for (const step of ['mousemove 251 31 click 1', 'search --name cave.tmx windowsize 1500 760',
      'mousemove 700 650 key ctrl+slash', 'mousemove 1499 759']) {
      run(`xdotool ${step}`);
      await setTimeout(1000);
    }
    run('xwd -silent -root | xwdtopnm | pamdepth 255 | pnmtopng > docs/tiled.png');
  },
});
await service.stop();
