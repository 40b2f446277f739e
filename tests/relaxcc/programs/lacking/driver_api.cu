// The header alone is harmless, but its calls are not there.
// says: driver API
#include <cuda.h>

int main() {
    return cuInit(0);
}
