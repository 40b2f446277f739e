#!/bin/sh
# Gradescope runs this once, as root, to make the image that marks every submission.
set -eu
cd "${AUTOGRADER:-/autograder}/source"
sh common/make/install-packages.sh g++ make python3
chmod -R a+rX .
chmod 600 salt
python3 -m common.grader prove
