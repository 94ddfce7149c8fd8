mpilab:
  image: debian:12
  cache:
    key:
      files: [.mpilab/mpilab-source.tar.gz]
    paths: [.mpilab-build]
    when: always
  script:
    - bash .mpilab/build-mpilab .mpilab-build
    # This job holds nothing hidden, so it needs no sandbox.
    - .mpilab-build/build/bin/mpilab grade . --single --assignment .mpilab/assignment.json --no-sandbox --out grades-ci --min-score 100%
  artifacts:
    when: always
    paths: [grades-ci/feedback]
    reports:
      junit: grades-ci/junit.xml
