// Installs the C library outside the checkout, and builds programs against it with pkg-config.
import { copyFileSync, mkdtempSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { readSource, run, scratchFolder } from '../shipping/support.js';
import { binary, cleanEnvironment, root } from '../support/service.js';

const scratch = scratchFolder();
const newFolder = () => mkdtempSync(`${scratch}/`);

const page = readSource('docs/c-library.md');
const [shared, archive] = [...page.matchAll(/^cc (game\.c .*)/gm)].map((match) => match[1]);

/** The compiler's arguments for game.c, as the library's page gives them. */
export const LINKS = { shared, static: archive };

/** The page's examples, each with the output that the page shows after it. */
export const EXAMPLES = [...page.matchAll(/^```c\n(.*?)^```\n+(?:```text\n(.*?)^```)?/gms)]
  .map(([, source, output]) => ({ source, output }));

const STRICT = '-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror -g';
export const C = `cc -std=c99 ${STRICT}`;
export const CPP = `g++ -std=c++11 -Wold-style-cast ${STRICT}`;

/** Describes an installation by the folder of its libraries, and the variables that find it. */
export const installedIn = (libdir, variables) => ({
  libdir,
  env: { ...cleanEnvironment, PKG_CONFIG_PATH: `${libdir}/pkgconfig`, ...variables },
});

/** Runs `make install` with a scratch folder as its PREFIX. */
export function installWithMake() {
  const prefix = newFolder();
  run('make', ['-C', root, `BUILD=${relative(root, dirname(binary))}`, 'install',
    `PREFIX=${prefix}`], { env: { ...cleanEnvironment, MAKEFLAGS: '' } });
  return installedIn(`${prefix}/lib`);
}

/** Describes the Debian package's files in `folder`, which stands for the system's root. */
export function packageIn(folder) {
  const multiarch = run('dpkg-architecture', ['--query', 'DEB_HOST_MULTIARCH']).trim();
  return installedIn(`${folder}/usr/lib/${multiarch}`, { PKG_CONFIG_SYSROOT_DIR: folder });
}

/** Unpacks the Debian package into a scratch folder. */
export function unpackPackage() {
  const folder = newFolder();
  const architecture = run('dpkg', ['--print-architecture']).trim();
  run('dpkg-deb', ['--extract',
    `${dirname(binary)}/arcd_${process.env.ARCD_VERSION}_${architecture}.deb`, folder]);
  return packageIn(folder);
}

/**
 * Compiles `source` in a scratch folder that also has this folder's headers. Returns the program's
 * `path`, and a function `run(wrapper, variables)` that returns its output. A static program runs
 * without the path to the shared library.
 */
export function build({ libdir, env }, source, { compiler = C, link = 'shared', flags = '' } = {}) {
  const cwd = newFolder();
  const headers = readdirSync(`${root}tests/library`).filter((name) => name.endsWith('.h'));
  for (const name of headers) copyFileSync(`${root}tests/library/${name}`, `${cwd}/${name}`);
  writeFileSync(`${cwd}/game.c`, source);
  // With eval, the shell honours pkg-config's escapes for a space in a path, as make would.
  run('sh', ['-ec', `eval "${compiler} ${LINKS[link]} ${flags}"`], { cwd, env });
  const path = `${cwd}/game`;
  const found = link === 'shared' ? { LD_LIBRARY_PATH: libdir } : {};
  return {
    path,
    run(wrapper = [], variables = {}) {
      const [command, ...args] = [...wrapper, path];
      return run(command, args,
        { cwd: root, env: { ...env, ...found, ...variables }, maxBuffer: 1 << 28 });
    },
  };
}
