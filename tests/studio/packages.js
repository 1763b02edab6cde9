// Loads the packages of package.json, which scripts/setup installs in build/node.
import { createRequire } from 'node:module';

export const load = createRequire(new URL('../../build/node/', import.meta.url));
