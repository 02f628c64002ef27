#!/usr/bin/env bash
# The grading step of the GitHub Action. action.yml describes its inputs.
set -euo pipefail

out=${INPUT_OUT:-plumbline-report}

# A pull request can hold links, to the answer key or to any file of the runner's.
refuse_links() {
  local path=$1
  while [ "$path" != "$PWD" ] && [ "$path" != "$(dirname -- "$path")" ]; do
    if [ -L "$path" ]; then
      echo "error: the path of the $2 has a link in it; name the real one" >&2
      exit 2
    fi
    path=$(dirname -- "$path")
  done
}
refuse_links "$INPUT_SUBMISSION" submission
for file in report.json junit.xml summary.md; do refuse_links "$out/$file" output; done
mkdir -p -- "$out"

flags=("--redact=${INPUT_REDACT:-held-out}" "--json=$out/report.json" "--junit=$out/junit.xml" --format=markdown "--out=$out/summary.md")
[ -z "${INPUT_TASK:-}" ] || flags+=("--task=$INPUT_TASK")
[ -z "${INPUT_REF:-}" ] || flags+=("--ref=$INPUT_REF")
[ -z "${INPUT_KIT:-}" ] || flags+=("--kit=$INPUT_KIT")
[ -z "${INPUT_BASELINE:-}" ] || flags+=("--baseline=$INPUT_BASELINE")

program=${INPUT_PROGRAM:-$RUNNER_TEMP/plumbline/bin/plumbline}
[ "${INPUT_SIGHT:-}" != true ] || "$program" setup

status=0
"$program" grade "${flags[@]}" -- "$INPUT_SUBMISSION" || status=$?
case $status in
  0) verdict=pass ;;
  1) verdict=fail ;;
  3) verdict=unverified ;;
  *) exit "$status" ;;
esac

cat -- "$out/summary.md" >>"$GITHUB_STEP_SUMMARY"
echo "verdict=$verdict" >>"$GITHUB_OUTPUT"
echo "Plumbline: $verdict. The job summary has the report."
if [ "$verdict" = unverified ] && [ "${INPUT_ALLOW_UNVERIFIED:-}" = true ]; then status=0; fi
exit "$status"
