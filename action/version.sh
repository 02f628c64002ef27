#!/usr/bin/env bash
# Prints a hash of the program's sources. An action arrives without its Git history, and its ref may be a branch.
set -euo pipefail
cd "$(dirname "$0")/.."
hash=$(find Cargo.toml Cargo.lock grader-* tasks -type f | LC_ALL=C sort | git hash-object --stdin-paths | git hash-object --stdin)
echo "hash=$hash"
