// Texture objects over linear memory. Part of cuda_runtime.h.
#pragma once

enum cudaChannelFormatKind { cudaChannelFormatKindSigned, cudaChannelFormatKindFloat };
enum cudaResourceType { cudaResourceTypeLinear = 2 };
enum cudaTextureReadMode { cudaReadModeElementType };

struct cudaChannelFormatDesc {
    int x, y, z, w; // the bits in each channel
    cudaChannelFormatKind f;
};

struct cudaResourceDesc {
    cudaResourceType resType;
    struct {
        struct {
            void *devPtr;
            cudaChannelFormatDesc desc;
            size_t sizeInBytes;
        } linear;
    } res;
};

struct cudaTextureDesc {
    cudaTextureReadMode readMode;
};

using cudaTextureObject_t = unsigned long long; // here, the address of a cudaResourceDesc

inline cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   cudaChannelFormatKind kind) {
    return {x, y, z, w, kind};
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texture, const cudaResourceDesc *resource,
                                    const cudaTextureDesc *, const void *view);
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture);

// As on a GPU, a fetch beyond either end gives zero.
template <class T>
T tex1Dfetch(cudaTextureObject_t texture, int index) {
    const auto &linear = cpu::same_bits<const cudaResourceDesc *>(texture)->res.linear;
    const bool inside = index >= 0 && (size_t)index < linear.sizeInBytes / sizeof(T);
    return inside ? ((const T *)linear.devPtr)[index] : T{};
}
