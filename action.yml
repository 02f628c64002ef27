name: Plumbline
description: Grade a STEP assembly, a Pascal house or a Three.js object, and write a job summary and a JUnit report
branding: { icon: box, color: blue }

inputs:
  submission:
    description: The file to grade
    required: true
  task:
    description: A built-in task, a task folder or a task file
  ref:
    description: The answer key
  kit:
    description: The part files of an assembly, as a folder or a ZIP archive
  baseline:
    description: An earlier JSON report. The step then fails only on what got worse
  redact:
    description: When to write only hashes, verdicts and totals (always, held-out or never)
    default: held-out
  allow-unverified:
    description: Whether the step succeeds when nothing fails but something could not be measured
    default: "false"
  sight:
    description: Whether to get the vision model (815 MB), without which no built-in object task passes
    default: "false"
  out:
    description: The folder for report.json, junit.xml and summary.md
    default: plumbline-report
  program:
    description: A plumbline program to use. Without one, the action downloads its own release, or else builds and caches itself

outputs:
  verdict:
    description: pass, fail or unverified. With a baseline, pass means that nothing got worse
    value: ${{ steps.grade.outputs.verdict }}

runs:
  using: composite
  steps:
    - if: inputs.program == ''
      id: release
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/action/download.sh" >>"$GITHUB_OUTPUT"
    - if: steps.release.outputs.found == 'false'
      id: sources
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/version.sh" >>"$GITHUB_OUTPUT"
    - if: steps.release.outputs.found == 'false'
      id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/plumbline/bin
        key: plumbline-${{ runner.os }}-${{ runner.arch }}-${{ steps.sources.outputs.hash }}
    - if: steps.release.outputs.found == 'false' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: cargo install --locked --force --path "$GITHUB_ACTION_PATH/grader-cli" --root "$RUNNER_TEMP/plumbline"
    # Saved at once, because a failing grade would skip a save at the end of the job.
    - if: steps.release.outputs.found == 'false' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/plumbline/bin
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - id: grade
      shell: bash
      # Inputs reach the script through its environment, so that none is read as shell code.
      env:
        INPUT_SUBMISSION: ${{ inputs.submission }}
        INPUT_TASK: ${{ inputs.task }}
        INPUT_REF: ${{ inputs.ref }}
        INPUT_KIT: ${{ inputs.kit }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_REDACT: ${{ inputs.redact }}
        INPUT_ALLOW_UNVERIFIED: ${{ inputs.allow-unverified }}
        INPUT_SIGHT: ${{ inputs.sight }}
        INPUT_OUT: ${{ inputs.out }}
        INPUT_PROGRAM: ${{ inputs.program }}
      run: bash "$GITHUB_ACTION_PATH/action/grade.sh"
