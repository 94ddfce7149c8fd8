name: mpilab
on: [push, pull_request, workflow_dispatch]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/cache/restore@v4
        id: cache
        with:
          path: ~/mpilab
          key: mpilab-24.04-${{ hashFiles('.mpilab/mpilab-source.tar.gz') }}
      - run: bash .mpilab/build-mpilab ~/mpilab
      - uses: actions/cache/save@v4
        if: steps.cache.outputs.cache-hit != 'true'
        with:
          path: ~/mpilab
          key: ${{ steps.cache.outputs.cache-primary-key }}
      # This job holds nothing hidden, so it needs no sandbox.
      - run: ~/mpilab/build/bin/mpilab grade . --single --assignment .mpilab/assignment.json --no-sandbox --github --min-score 100%
