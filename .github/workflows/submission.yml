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
    # Maintainers may set marks and replace rows, and `make test` validates their rows. Only they
    # can push a branch to this repository.
    if: github.event.pull_request.head.repo.full_name != github.repository
    runs-on: ubuntu-latest
    timeout-minutes: 15
    env:
      COMMIT: ${{ github.event.pull_request.head.sha }}
      AUTHOR: ${{ github.event.pull_request.user.login }}
      ASSOCIATION: ${{ github.event.pull_request.author_association }}
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v6
        with:
          ref: ${{ github.event.pull_request.base.ref }}
          fetch-depth: 0
      # The event calls a private member of the organisation a contributor, so the author's right
      # to push decides. The association counts only if GitHub will not say.
      - name: Ask whether the fork is a maintainer's
        id: author
        run: |
          asked="repos/$GITHUB_REPOSITORY/collaborators/$AUTHOR/permission"
          role=$(gh api "$asked" --jq .permission) || role=$ASSOCIATION
          case "$role" in
            admin | write | OWNER | MEMBER | COLLABORATOR) echo maintainer=true >> "$GITHUB_OUTPUT" ;;
          esac
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install .
      - run: git fetch --no-tags origin "$COMMIT"
      - if: steps.author.outputs.maintainer != 'true'
        run: aficionados validate --pull-request "$COMMIT"
