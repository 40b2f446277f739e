"""Runs a command with a terminal for its stdout and stderr, and prints what appears there."""

import pty
import sys

pty.spawn(sys.argv[1:])
