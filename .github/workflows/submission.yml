# Judges an outsider's pull request with the base branch's validator. The request is read as git
# objects: never check out or install its files here. GitHub takes this file from the request
# itself, so review any change under .github/ before you trust the verdict.
name: Submission

on:
  pull_request:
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
          ref: ${{ github.event.pull_request.base.ref }}
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install .
      - run: git fetch --no-tags origin "$COMMIT"
      - run: aficionados validate --pull-request "$COMMIT"
