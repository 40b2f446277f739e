// Most of the C library is only on the host.
// says: rand
// mend: rand() -> abs(*value)
#include <stdlib.h>

__global__ void draw(int *value) {
    *value = rand();
}

int main() {
    draw<<<1, 1>>>(NULL);
}
