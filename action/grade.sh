#!/usr/bin/env bash
# The grading step of the GitHub Action. action.yml describes its inputs.
set -euo pipefail

out=${INPUT_OUT:-plumbline-report}
mkdir -p -- "$out"

flags=("--redact=${INPUT_REDACT:-held-out}" "--json=$out/report.json" "--junit=$out/junit.xml" --format=markdown "--out=$out/summary.md")
[ -z "${INPUT_TASK:-}" ] || flags+=("--task=$INPUT_TASK")
[ -z "${INPUT_REF:-}" ] || flags+=("--ref=$INPUT_REF")
[ -z "${INPUT_KIT:-}" ] || flags+=("--kit=$INPUT_KIT")
[ -z "${INPUT_BASELINE:-}" ] || flags+=("--baseline=$INPUT_BASELINE")

status=0
"${INPUT_PROGRAM:-$RUNNER_TEMP/plumbline/bin/plumbline}" grade "${flags[@]}" -- "$INPUT_SUBMISSION" || status=$?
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
