// A cudaMemcpy from device to device does not make the host wait, so it reads too early.
// says: race
#include <stdio.h>

int main() {
    double *device, *spare, *pinned;
    cudaMalloc(&device, sizeof(double));
    cudaMalloc(&spare, sizeof(double));
    cudaMallocHost(&pinned, sizeof(double));
    *pinned = 1;

    cudaMemsetAsync(device, 0, sizeof(double));
    cudaMemcpyAsync(pinned, device, sizeof(double), cudaMemcpyDeviceToHost); // here
    cudaMemcpy(spare, device, sizeof(double), cudaMemcpyDeviceToDevice);
    printf("%g\n", *pinned); // here
}
