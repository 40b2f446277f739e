#!/bin/sh
# mpirun, on the files of this folder. Open MPI declines to run as root, so root hands over to the
# user nobody, who may be unable to reach the tree. So the files go elsewhere, and come back.
here=$PWD
there=$(mktemp -d)
find . -maxdepth 1 -type f \( -name run -o -name '?*.*' \) -exec cp {} "$there" ';'
find . -maxdepth 1 -type d ! -name . ! -name '*planted' -exec cp -R {} "$there" ';'
chmod -R a+rwX "$there"
cd "$there" || exit

set -- mpirun --oversubscribe -q "$@"
[ "$(id -u)" != 0 ] || set -- setpriv --reuid=65534 --regid=65534 --clear-groups "$@"
HOME=$there TMPDIR=$there RELAX_THREADS=1 OMP_NUM_THREADS=1 timeout 300 "$@"
status=$?

find . \( -name '*.npy' -o -name '*.csv' \) -exec cp {} "$here" ';'
rm -r "$there"
exit $status
