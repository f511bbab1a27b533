// Runs a script from standard input, in the format that ../languages.js describes. The argument is
// the folder that holds the controllers.
import { readFileSync } from 'node:fs';

let hero;
const rows = [];
for (const line of readFileSync(0, 'utf8').trim().split('\n')) {
  const [kind, value, stick, down, floor, ceiling, onWall, vertical, ladder, dashDown, oneWay,
    wallTop, oneWayTop] = line.split(' ').map(Number);
  const [jump, onFloor, onCeiling, onLadder, dash, onOneWay]
    = [down, floor, ceiling, ladder, dashDown, oneWay].map(Boolean);
  if (kind === 0) {
    hero = new (await import(`${process.argv[2]}/${value}.mjs`)).Controller();
  } else if (kind === 1) {
    hero.launch(value);
  } else {
    const { vx, vy } = hero.step(value, {
      stick, vertical, jump, dash, onFloor, onCeiling, onWall, onLadder, onOneWay, wallTop,
      oneWayTop,
    });
    rows.push(`> ${vx} ${vy} ${+hero.justJumped} ${+hero.justLanded} ${+!!hero.justDropped}`);
  }
}
console.log(rows.join('\n'));
