#!/usr/bin/env bash
set -euo pipefail
root=$(cd "$(dirname "$0")" && pwd)
[ -d "$root/source" ] || root=$(dirname "$root")

# A learner's code runs as another user, and must find these closed whatever else is in force.
chmod 700 "$root/source"

usable() { "$1" -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; }
find_python() {
  for python in ${PYTHON:-} /usr/bin/python3 /usr/bin/python3.{13,12,11} python3; do
    usable "$python" && return
  done
  return 1
}
if ! find_python || ! python3 -c 'import ctypes; ctypes.CDLL("libseccomp.so.2")'; then
  export DEBIAN_FRONTEND=noninteractive
  apt-get update
  apt-get install -y libseccomp2 python3-venv
  find_python || { apt-get install -y python3.11 python3.11-venv && find_python; }
fi

umask 022
"$python" -m venv "$root/venv"
"$root/venv/bin/python" -m pip install --quiet "$root/source/kit"
