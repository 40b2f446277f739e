// Kernels write and read arrays through surfaces, whose x is in bytes. The host copies parts out.
#include <cstdio>

enum { WIDTH = 4, HEIGHT = 3, DEPTH = 2 };

static cudaSurfaceObject_t surface_over(cudaArray_t array) {
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = array;
    cudaSurfaceObject_t surface = 0;
    cudaCreateSurfaceObject(&surface, &resource);
    return surface;
}

// The block is wider than the array, and the writes that miss are dropped.
__global__ void fill_plane(cudaSurfaceObject_t surface) {
    const int x = threadIdx.x, y = threadIdx.y;
    surf2Dwrite(10 * y + x, surface, x * sizeof(int), y, cudaBoundaryModeZero);
}

__global__ void read_plane(cudaSurfaceObject_t surface) {
    int inside;
    surf2Dread(&inside, surface, 2 * sizeof(int), 1);
    printf("inside %d, clamped %d, zero %d\n", inside,
           surf2Dread<int>(surface, 9 * sizeof(int), 9, cudaBoundaryModeClamp),
           surf2Dread<int>(surface, 0, 9, cudaBoundaryModeZero));
}

static void plane() {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    cudaArray_t array;
    cudaMallocArray(&array, &format, WIDTH, HEIGHT, cudaArraySurfaceLoadStore);
    const cudaSurfaceObject_t surface = surface_over(array);
    fill_plane<<<1, dim3(WIDTH + 2, HEIGHT)>>>(surface);
    read_plane<<<1, 1>>>(surface);
    cudaDeviceSynchronize();

    int corner[2][2];
    cudaMemcpy2DFromArray(corner, sizeof corner[0], array, 2 * sizeof(int), 1, sizeof corner[0], 2,
                          cudaMemcpyDeviceToHost);
    printf("corner %d %d %d %d\n", corner[0][0], corner[0][1], corner[1][0], corner[1][1]);
    cudaDestroySurfaceObject(surface);
    cudaFreeArray(array);
}

__global__ void fill_box(cudaSurfaceObject_t surface) {
    const uint3 at = threadIdx;
    surf3Dwrite(make_uchar4(at.x, at.y, at.z, 9), surface, at.x * sizeof(uchar4), at.y, at.z);
}

static void box() {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<uchar4>();
    cudaArray_t array;
    cudaMalloc3DArray(&array, &format, make_cudaExtent(WIDTH, HEIGHT, DEPTH),
                      cudaArraySurfaceLoadStore);
    const cudaSurfaceObject_t surface = surface_over(array);
    fill_box<<<1, dim3(WIDTH, HEIGHT, DEPTH)>>>(surface);

    uchar4 column[DEPTH];
    cudaMemcpy3DParms copy = {};
    copy.srcArray = array;
    copy.srcPos = make_cudaPos(3, 2, 0); // in an array, x is in texels
    copy.dstPtr = make_cudaPitchedPtr(column, sizeof(uchar4), 1, 1);
    copy.extent = make_cudaExtent(1, 1, DEPTH);
    copy.kind = cudaMemcpyDeviceToHost;
    cudaMemcpy3D(&copy);
    for (const uchar4 texel : column)
        printf("texel %d %d %d %d\n", texel.x, texel.y, texel.z, texel.w);
    cudaDestroySurfaceObject(surface);
    cudaFreeArray(array);
}

int main() {
    plane();
    box();
    return cudaGetLastError();
}

// prints:
// inside 12, clamped 23, zero 0
// corner 12 13 22 23
// texel 3 2 0 9
// texel 3 2 1 9
