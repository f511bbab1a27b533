// Runs a script from standard input, in the format that ../languages.js describes. The argument is
// the folder that holds the controllers.
import { readFileSync } from 'node:fs';

let hero;
const rows = [];
for (const line of readFileSync(0, 'utf8').trim().split('\n')) {
  const [kind, value, stick, down, floor, ceiling, onWall, vertical, ladder]
    = line.split(' ').map(Number);
  const [jump, onFloor, onCeiling, onLadder] = [down, floor, ceiling, ladder].map(Boolean);
  if (kind === 0) {
    hero = new (await import(`${process.argv[2]}/${value}.mjs`)).Controller();
  } else if (kind === 1) {
    hero.launch(value);
  } else {
    const { vx, vy }
      = hero.step(value, { stick, vertical, jump, onFloor, onCeiling, onWall, onLadder });
    rows.push(`> ${vx} ${vy} ${+hero.justJumped} ${+hero.justLanded}`);
  }
}
console.log(rows.join('\n'));
