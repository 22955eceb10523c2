# Judges an outsider's pull request. On this trigger GitHub takes the workflow from the base
# branch, and the validator is installed from there too, so a request cannot change its own judge.
# Never check out or install the request's files here.
name: Submission

on:
  pull_request_target:
    types: [opened, reopened, synchronize, edited]

permissions:
  contents: read

jobs:
  validate:
    # Maintainers may set marks and replace rows. `make test` validates their rows.
    if: ${{ !contains(fromJSON('["OWNER", "MEMBER", "COLLABORATOR"]'), github.event.pull_request.author_association) }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    env:
      COMMIT: ${{ github.event.pull_request.head.sha }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install .
      - run: git fetch --no-tags origin "$COMMIT"
      - run: aficionados validate --pull-request "$COMMIT"
