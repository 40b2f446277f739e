// __trap in one thread ends the whole kernel, even while other threads wait at a barrier.
// says: give_up
#include <stdio.h>

__global__ void give_up() {
    if (blockIdx.x == 1 && threadIdx.x == 40)
        __trap();
    __syncthreads();
}

int main() {
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    give_up<<<2, 64, 0, stream>>>();
    printf("its stream: %s\n", cudaGetErrorString(cudaStreamSynchronize(stream)));
    cudaGetLastError();
    printf("the device: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}

// prints:
// its stream: unspecified launch failure
// the device: cudaErrorLaunchFailure
