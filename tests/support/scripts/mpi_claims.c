// Preloaded, this makes any MPI say whether it takes device memory as $CLAIM does.
#include <stdio.h>
#include <stdlib.h>

int MPIX_Query_cuda_support(void) {
    const char *claim = getenv("CLAIM");
    puts("asked");
    return claim && *claim == 'y';
}
