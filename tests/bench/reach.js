// The cost of /reach, in plain jumps, and how it grows with a level's length.
import { existsSync, readFileSync } from 'node:fs';
import { platforms, RUNNER } from '../reach/levels.js';
import { dice } from '../support/random.js';
import { sampleFolder } from '../support/samples.js';
import { root } from '../support/service.js';
import { compare, figure, heading, mebibytes, row } from './measure.js';

const PROJECT = `${sampleFolder}/ldtk-platformer.ldtk`;
const DOUBLE = { ...RUNNER, air_jumps: [{ height: 52 }] };

const searches = (body) => ({ path: '/reach', connections: 1, bodies: [body] });

export async function reaching(startArcd, jumps) {
  const arcd = await startArcd();
  const hasProject = existsSync(PROJECT);
  const file = hasProject ? PROJECT : `${root}api/examples/cave.tmx`;
  const level = await arcd.solve('/level', readFileSync(file));
  const goals = hasProject ? 'Chest' : 'Coin,Door';
  const characters = [RUNNER, DOUBLE, { ...RUNNER, acceleration: 900 }];
  const [plain, ...costs] = await compare([[arcd, jumps],
    ...characters.map((character) => [arcd, searches({ level, character, goals })])]);
  heading(`/reach in ${file.split('/').at(-1)}`, 'CPU, ms', 'in 61-frame jumps');
  ['with coyote time', 'and an air jump', 'and acceleration'].forEach((title, i) =>
    row(title, figure(costs[i].cpu * 1e3), figure(costs[i].cpu / plain.cpu)));
  await arcd.stop();

  const servers = [await startArcd(), await startArcd()];
  const idle = servers.map((server) => mebibytes(server, 'VmRSS'));
  const lengths = [200, 2000].map((width, i) =>
    [servers[i],
      searches({ level: platforms(dice(1), width, 20), character: RUNNER, start: [0, 0] })]);
  const cpu = (await compare(lengths)).map((own) => own.cpu * 1e3);
  const memory = servers.map((server, i) => mebibytes(server, 'VmHWM') - idle[i]);
  heading('/reach among platforms', '200 × 20 tiles', '2,000 × 20', 'ratio');
  row('CPU, ms', ...[...cpu, cpu[1] / cpu[0]].map(figure));
  row('memory above idle, MiB', ...[...memory, memory[1] / memory[0]].map(figure));
  await Promise.all(servers.map((server) => server.stop()));
}
