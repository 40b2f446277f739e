#!/bin/sh
# probe.sh 'C COMPILER AND FLAGS' 'LINKER AND FLAGS' 'LIBRARIES' HEADER FUNCTION
# Prints "yes" if a program that uses the function compiles and links. That a library is installed
# is not enough: conda's compilers, for one, do not look in the system's folders.
exec 2>/dev/null

# Every make asks again, so a success is remembered for these words and these search paths.
key=$(echo "$* $(command -v "${1%% *}") $CPATH $LIBRARY_PATH" | cksum)
memo=build/probes/${key%% *}
[ -e "$memo" ] && echo yes && exit

trial=$(mktemp -d) || exit
trap 'rm -r "$trial"' EXIT
cat >"$trial/a.c" <<TEXT
#include <$4>
void (*volatile used)(void) = (void (*)(void))$5;
int main(void) {
#pragma omp parallel
    used = 0;
}
TEXT
eval "$1 -w -c \"\$trial/a.c\" -o \"\$trial/a.o\" && $2 \"\$trial/a.o\" $3 -o \"\$trial/a\"" >&2 || exit
echo yes
[ -d build ] && mkdir -p build/probes && touch "$memo"
