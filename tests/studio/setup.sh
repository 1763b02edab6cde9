#!/usr/bin/env bash
# Installs what tests and lints the studio's page, in build/node, unless it is there.
set -euo pipefail
cd "$(dirname "$0")/../.."
if [[ ! -d build/node/node_modules ]] || ! cmp -s tests/studio/package-lock.json build/node/installed.json; then
    mkdir -p build/node
    cp tests/studio/package.json tests/studio/package-lock.json build/node
    npm ci --prefix build/node --ignore-scripts --no-audit --no-fund >&2
    cp tests/studio/package-lock.json build/node/installed.json
fi
