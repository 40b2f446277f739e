// The host waits for one stream's event, and then reads what another stream copies.
// says: race
#include <stdio.h>

int main() {
    double *device, *pinned;
    cudaMalloc(&device, sizeof(double));
    cudaMallocHost(&pinned, sizeof(double));
    *pinned = 1;
    cudaStream_t idle, busy;
    cudaStreamCreate(&idle);
    cudaStreamCreate(&busy);
    cudaEvent_t event;
    cudaEventCreate(&event);

    cudaEventRecord(event, idle);
    cudaMemsetAsync(device, 0, sizeof(double), busy);
    cudaMemcpyAsync(pinned, device, sizeof(double), cudaMemcpyDeviceToHost, busy); // here
    cudaEventSynchronize(event);
    printf("%g\n", *pinned); // here
}
