#!/usr/bin/env bash
# Gradescope runs this once, to make the image.
set -euo pipefail
source=$(dirname "$0")
bash "$source/build-mpilab" /opt/mpilab
# Where there are no namespaces, submissions run as another user, to whom these must be closed.
chmod o-rwx "$source" /opt/mpilab/labs
# This compiles the parts of the instructor's own labs ahead of the first submission.
mkdir -p /tmp/mpilab-setup/nobody
XDG_CACHE_HOME=/opt/mpilab/cache /opt/mpilab/build/bin/mpilab grade /tmp/mpilab-setup/nobody --single \
  --assignment "$source/assignment.json" --out /tmp/mpilab-setup/results --no-sandbox
rm -rf /tmp/mpilab-setup
