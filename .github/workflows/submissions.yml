name: Submissions

# This event runs the workflow of the base branch, with its secrets. So nothing from the pull request may ever be built
# or run here: it is checked out as data, for a grader that was built from the base branch.
on:
  pull_request_target:
    paths: ["submissions/**"]

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # Give it required reviewers. Even totals say something about a key, so a maintainer approves each grade.
    environment: answer-keys
    steps:
      - uses: actions/checkout@v7
        with:
          path: base
          persist-credentials: false
      - run: rustup toolchain install 1.95 --profile minimal && cargo +1.95 install --locked --path base/grader-cli
      - uses: actions/checkout@v7
        with:
          # The commit that was approved, whatever has been pushed since.
          ref: ${{ github.event.pull_request.head.sha }}
          # Without this a fork's commit is refused. It is only read, as the comment at the top says.
          allow-unsafe-pr-checkout: true
          path: proposed
          sparse-checkout: submissions
          persist-credentials: false
      - if: vars.KEYS_REPOSITORY != ''
        uses: actions/checkout@v7
        with:
          repository: ${{ vars.KEYS_REPOSITORY }}
          ssh-key: ${{ secrets.KEYS_DEPLOY_KEY }}
          path: keys
          persist-credentials: false
      - run: bash base/action/submissions.sh proposed/submissions keys "$RUNNER_TEMP/graded" >>"$GITHUB_STEP_SUMMARY"
