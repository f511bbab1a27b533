// Locates the released version of arcd, which `make build-release` builds from git history.
import { existsSync } from 'node:fs';

/** The folder that holds the release's source and build. The Makefile sets the variable. */
export const releaseRoot = process.env.ARCD_RELEASE;
export const releaseBinary = `${releaseRoot}/build/arcd`;

/** A test's `skip` option: the reason if the release is not built, and otherwise false. */
export const noRelease = !existsSync(releaseBinary)
  && 'the released commit is not in this checkout; fetch the whole history';
