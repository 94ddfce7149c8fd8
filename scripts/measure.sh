# shellcheck shell=bash
# Shared by the benchmarks beside it. They run in a scratch folder.
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
has /usr/bin/time || install_packages time

mpilab=$root/build/bin/mpilab
[[ -x $mpilab ]] || { echo "benchmark: there is no $mpilab; run scripts/demo first" >&2 && exit 2; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 2

median() { sort -g | awk '{ value[NR] = $1 } END { print value[int((NR + 1) / 2)] }'; }

# The seconds that a command takes, whatever its status.
seconds() {
  local start=$EPOCHREALTIME
  "$@" &>/dev/null </dev/null || true
  awk "BEGIN { print $EPOCHREALTIME - $start }"
}
