#!/usr/bin/env bash
# Lays out a release in a fresh clone: a package for each binary in npm/, and the main package, which has no binary and
# lists those as optional dependencies. ARTIFACTS has a folder for each target, holding the native/ that its build wrote.
#
#     bash scripts/assemble-release.sh ARTIFACTS
set -euo pipefail
artifacts=${1:?name the folder of artifacts}

rm -rf native dist
mkdir native
cp "$artifacts"/x86_64-unknown-linux-gnu/binding.* native/
npm run --silent build:js
npm run --silent build:types

npx napi create-npm-dirs
npx napi artifacts --output-dir "$artifacts"
for folder in npm/*/; do cp LICENSE "$folder"; done
npx napi pre-publish --tag-style npm --no-gh-release --skip-optional-publish
