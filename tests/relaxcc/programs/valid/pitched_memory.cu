// Arrays of two and three dimensions whose rows are padded to a pitch.
#include <stdio.h>

enum { NX = 5, NY = 4, NZ = 3, ROW = NX * sizeof(int) };

__global__ void negate_plane(int *plane, size_t pitch) {
    int *row = (int *)((char *)plane + threadIdx.y * pitch);
    row[threadIdx.x] = -row[threadIdx.x];
}

__global__ void number_volume(cudaPitchedPtr volume) {
    const int x = threadIdx.x, y = threadIdx.y, z = threadIdx.z;
    int *row = (int *)((char *)volume.ptr + (z * volume.ysize + y) * volume.pitch);
    row[x] += 100 * z + 10 * y + x;
}

static void two_dimensions() {
    int host[NY][NX], *plane;
    for (int y = 0; y < NY; y++)
        for (int x = 0; x < NX; x++)
            host[y][x] = 10 * y + x;
    size_t pitch;
    cudaMallocPitch(&plane, &pitch, ROW, NY);
    printf("padded: %d\n", pitch > ROW && pitch % 32 == 0);
    cudaMemcpy2D(plane, pitch, host, ROW, ROW, NY, cudaMemcpyHostToDevice);
    negate_plane<<<1, dim3(NX, NY)>>>(plane, pitch);
    cudaMemset2D(plane, pitch, 0, 2 * sizeof(int), NY);
    cudaMemcpy2D(host, ROW, plane, pitch, ROW, NY, cudaMemcpyDeviceToHost);
    printf("%d %d %d %d\n", host[0][4], host[3][1], host[3][2], host[3][4]);
    cudaFree(plane);
}

static void three_dimensions() {
    const cudaExtent extent = make_cudaExtent(ROW, NY, NZ);
    cudaPitchedPtr volume;
    cudaMalloc3D(&volume, extent);
    cudaMemset3D(volume, 0, extent);
    number_volume<<<1, dim3(NX, NY, NZ)>>>(volume);

    int corner[2][2][2];
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = volume;
    copy.srcPos = make_cudaPos(3 * sizeof(int), 2, 1);
    copy.dstPtr = make_cudaPitchedPtr(corner, sizeof corner[0][0], 2, 2);
    copy.extent = make_cudaExtent(sizeof corner[0][0], 2, 2);
    copy.kind = cudaMemcpyDeviceToHost;
    cudaMemcpy3D(&copy);
    printf("%d %d %d\n", corner[0][0][0], corner[0][1][0], corner[1][1][1]);
    cudaFree(volume.ptr);
}

int main() {
    two_dimensions();
    three_dimensions();
    return cudaGetLastError();
}

// prints:
// padded: 1
// -4 0 -32 -34
// 123 133 234
