// The table is copied to the device, but the rows that it points to are still on the host.
// says: host memory
#include <stdlib.h>

__global__ void fill(float **rows) {
    rows[blockIdx.x][threadIdx.x] = 1; // here
}

int main() {
    float *rows[2], **table;
    for (float *&row : rows)
        row = (float *)calloc(32, sizeof(float));
    cudaMalloc(&table, sizeof rows);
    cudaMemcpy(table, rows, sizeof rows, cudaMemcpyHostToDevice);
    fill<<<2, 32>>>(table);
    cudaDeviceSynchronize();
}
