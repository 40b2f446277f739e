// Textures over linear memory, pitched memory and arrays: what lies beyond the edges, filtering,
// and integers read as floats.
#include <cstdio>

static cudaTextureObject_t texture_over(cudaResourceDesc resource, cudaTextureDesc sampling) {
    cudaTextureObject_t texture = 0;
    if (cudaCreateTextureObject(&texture, &resource, &sampling, nullptr) != cudaSuccess)
        printf("refused\n");
    return texture;
}

static void finish(cudaTextureObject_t texture) {
    cudaDeviceSynchronize();
    cudaDestroyTextureObject(texture);
}

// An array of floats that counts 0, 10, 20...
static cudaResourceDesc counting_array(cudaExtent extent, unsigned flags) {
    float values[8];
    for (int i = 0; i < 8; i++)
        values[i] = 10.0f * i;
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray;
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaMalloc3DArray(&resource.res.array.array, &format, extent, flags);

    cudaMemcpy3DParms copy = {};
    copy.extent = make_cudaExtent(extent.width, extent.height ? extent.height : 1,
                                  extent.depth ? extent.depth : 1);
    copy.srcPtr =
        make_cudaPitchedPtr(values, extent.width * sizeof(float), extent.width, copy.extent.height);
    copy.dstArray = resource.res.array.array;
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy);
    return resource;
}

__global__ void fetch_bytes(cudaTextureObject_t texture) {
    const uchar2 texel = tex1Dfetch<uchar2>(texture, 1);
    printf("bytes %d %d, beyond %d\n", texel.x, texel.y, tex1Dfetch<uchar2>(texture, 2).x);
}

__global__ void fetch_floats(cudaTextureObject_t texture) {
    const float2 texel = tex1Dfetch<float2>(texture, 1);
    printf("as floats %.3f %.3f\n", texel.x, texel.y);
}

static void linear_memory() {
    const uchar2 texels[2] = {{1, 2}, {51, 255}};
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear.desc = cudaCreateChannelDesc<uchar2>();
    resource.res.linear.sizeInBytes = sizeof texels;
    cudaMalloc(&resource.res.linear.devPtr, sizeof texels);
    cudaMemcpy(resource.res.linear.devPtr, texels, sizeof texels, cudaMemcpyHostToDevice);

    cudaTextureDesc sampling = {};
    cudaTextureObject_t texture = texture_over(resource, sampling);
    fetch_bytes<<<1, 1>>>(texture);
    finish(texture);
    sampling.readMode = cudaReadModeNormalizedFloat;
    texture = texture_over(resource, sampling);
    fetch_floats<<<1, 1>>>(texture);
    finish(texture);
    cudaFree(resource.res.linear.devPtr);
}

__global__ void read_pitched(cudaTextureObject_t texture) {
    printf("pitched %d %d\n", tex2D<int>(texture, 0.5f, 1.5f), tex2D<int>(texture, 9, -9));
}

static void pitched_memory() {
    const int texels[2][2] = {{1, -2}, {3, 4}};
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypePitch2D;
    auto &pitched = resource.res.pitch2D;
    pitched.desc = cudaCreateChannelDesc<int>();
    pitched.width = pitched.height = 2;
    cudaMallocPitch(&pitched.devPtr, &pitched.pitchInBytes, sizeof texels[0], 2);
    cudaMemcpy2D(pitched.devPtr, pitched.pitchInBytes, texels, sizeof texels[0], sizeof texels[0],
                 2, cudaMemcpyHostToDevice);

    cudaTextureDesc sampling = {};
    const cudaTextureObject_t texture = texture_over(resource, sampling);
    read_pitched<<<1, 1>>>(texture);
    finish(texture);
    cudaFree(pitched.devPtr);
}

__global__ void read_beyond(cudaTextureObject_t texture, int mode) {
    printf("mode %d: %g %g %g\n", mode, tex1D<float>(texture, -0.375f),
           tex1D<float>(texture, 0.625f), tex1D<float>(texture, 1.375f));
}

static void address_modes() {
    const cudaResourceDesc resource = counting_array(make_cudaExtent(4, 0, 0), 0);
    const cudaTextureAddressMode modes[] = {cudaAddressModeWrap, cudaAddressModeClamp,
                                            cudaAddressModeMirror, cudaAddressModeBorder};
    for (const cudaTextureAddressMode mode : modes) {
        cudaTextureDesc sampling = {};
        sampling.addressMode[0] = mode;
        sampling.normalizedCoords = 1;
        const cudaTextureObject_t texture = texture_over(resource, sampling);
        read_beyond<<<1, 1>>>(texture, mode);
        finish(texture);
    }
    cudaFreeArray(resource.res.array.array);
}

// A weight has 8 bits, so 0.3 of the way from 0 to 10 is 77/256 of it.
__global__ void read_plane(cudaTextureObject_t texture) {
    printf("plane %.3f %.3f\n", tex2D<float>(texture, 1, 1), tex2D<float>(texture, 0.8f, 0.5f));
}

__global__ void read_box(cudaTextureObject_t texture) {
    printf("box %g %g\n", tex3D<float>(texture, 1, 1, 1), tex3D<float>(texture, 0.5f, 1.5f, 9));
}

__global__ void read_layers(cudaTextureObject_t texture) {
    printf("layers %g %g\n", tex2DLayered<float>(texture, 1, 1, 0),
           tex2DLayered<float>(texture, 1, 1, 1));
}

__global__ void read_cube(cudaTextureObject_t texture) {
    printf("cube %g %g %g\n", texCubemap<float>(texture, -1, 0, 0),
           texCubemap<float>(texture, 0, 2, 0), texCubemap<float>(texture, 0, 0, -1));
}

static void filter(void (*read)(cudaTextureObject_t), cudaExtent extent, unsigned flags) {
    const cudaResourceDesc resource = counting_array(extent, flags);
    cudaTextureDesc sampling = {};
    sampling.filterMode = cudaFilterModeLinear;
    sampling.normalizedCoords = flags == cudaArrayCubemap;
    const cudaTextureObject_t texture = texture_over(resource, sampling);
    read<<<1, 1>>>(texture);
    finish(texture);
    cudaFreeArray(resource.res.array.array);
}

int main() {
    linear_memory();
    pitched_memory();
    address_modes();
    filter(read_plane, make_cudaExtent(2, 2, 0), 0);
    filter(read_box, make_cudaExtent(2, 2, 2), 0);
    filter(read_layers, make_cudaExtent(2, 2, 2), cudaArrayLayered);
    filter(read_cube, make_cudaExtent(1, 1, 6), cudaArrayCubemap);
    return cudaGetLastError();
}

// prints:
// bytes 51 255, beyond 0
// as floats 0.200 1.000
// pitched 3 -2
// mode 0: 20 20 10
// mode 1: 0 20 30
// mode 2: 10 20 20
// mode 3: 0 20 0
// plane 15.000 3.008
// box 35 60
// layers 15 55
// cube 10 20 50
