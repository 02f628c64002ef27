#!/usr/bin/env bash
# Grades the runs that strangers sent, as SUBMISSIONS/<model>/<task>/<n>/, and prints their board as Markdown.
# KEYS/<task>.<extension> is the answer key of a built-in task. Runs of those tasks are redacted.
#
# usage: submissions.sh SUBMISSIONS KEYS OUT
set -euo pipefail
shopt -s nullglob
submissions=$1 keys=$2 out=$3
plumbline=${PLUMBLINE:-plumbline}

# A link could make a key look like part of a run.
if [[ -n $(find "$submissions" -type l -print -quit) ]]; then
  echo "error: submissions may not hold links" >&2
  exit 2
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$submissions" "$work/open"

for key in "$keys"/*; do
  task=$(basename "$key")
  task=${task%%.*}
  for runs in "$work"/open/*/"$task"; do
    model=$work/held-out/$task/$(basename "$(dirname "$runs")")
    mkdir -p "$model"
    mv "$runs" "$model/"
  done
  if [[ -d $work/held-out/$task ]]; then
    "$plumbline" batch "$work/held-out/$task" --task "$task" --ref "$key" --redact --out "$out/held-out/$task" >&2
  fi
done

if [[ -n $(find "$work/open" -mindepth 2 -type f -print -quit) ]]; then
  "$plumbline" batch "$work/open" --out "$out/open" >&2
fi
"$plumbline" board "$out" --format markdown
