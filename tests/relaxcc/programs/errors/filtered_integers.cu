// A texture can blend floats, but not integers.
// says: filtered
#include <stdio.h>

int main() {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray;
    cudaMallocArray(&resource.res.array.array, &format, 4, 4);
    cudaTextureDesc sampling = {};
    sampling.filterMode = cudaFilterModeLinear;
    cudaTextureObject_t texture;
    puts(cudaGetErrorName(cudaCreateTextureObject(&texture, &resource, &sampling, NULL)));
}

// prints:
// cudaErrorInvalidFilterSetting
