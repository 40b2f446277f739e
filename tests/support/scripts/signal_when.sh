#!/bin/sh
# Usage: signal_when.sh solving|writing 'SIGNAL...' COMMAND...
# Becomes the command, and sends it the signals once it has got that far.
stage=$1
signals=$2
shift 2

# It sets a handler for SIGTERM, which is bit 14 of the mask, just before it solves.
has_got_there() {
    [ $((0x$(ps -o sigcatch= -p $$ | tr -d ' ') >> 14 & 1)) = 1 ] &&
        { [ "$stage" = solving ] || [ -s "relax-$$.tmp" ]; }
}

(
    until has_got_there; do sleep 0.01; done
    for signal in $signals; do kill "-$signal" $$; done
) 2>/dev/null &
exec "$@"
