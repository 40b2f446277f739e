#!/bin/sh
# Installs whichever of the named Debian packages are missing. Without apt, prints the list.
set -eu

if ! command -v apt-get >/dev/null; then
    echo "There is no apt here. Install your system's equivalents of these Debian packages:"
    printf '  %s\n' "$@"
    exit 0
fi

for package; do
    shift
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
        set -- "$@" "$package"
done
if [ $# -eq 0 ]; then
    echo "setup: every package is installed"
    exit 0
fi

echo "setup: installing $*"
as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}
as_root apt-get update -qq
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
