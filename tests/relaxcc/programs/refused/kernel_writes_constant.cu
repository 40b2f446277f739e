// Only the host can change __constant__ memory.
// mend: __constant__ -> __device__
__constant__ int limit;

__global__ void raise_limit() {
    limit = 10;
}

int main() {
    raise_limit<<<1, 1>>>();
}
