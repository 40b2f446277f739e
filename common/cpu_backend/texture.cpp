#include "common/cpu_backend/internal.h"

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texture, const cudaResourceDesc *resource,
                                    const cudaTextureDesc *, const void *) {
    const auto &[memory, format, bytes] = resource->res.linear;
    const size_t texel_bytes = (format.x + format.y + format.z + format.w) / 8;
    const char *objection = nullptr;
    if (resource->resType != cudaResourceTypeLinear || format.x > 32 || texel_bytes == 0)
        objection = "must be linear, with channels of at most 32 bits";
    else if (cpu::space_of(memory) != cpu::Space::device || !cpu::fits_allocation(memory, bytes))
        objection = "must lie within one device allocation";
    else if ((uintptr_t)memory % 512 != 0)
        objection = "must start on a multiple of 512 bytes";
    else if (bytes / texel_bytes > size_t{1} << 27)
        objection = "can have at most 2^27 elements";
    if (objection)
        return cpu::refuse(cudaErrorInvalidValue, "a texture %s", objection);
    *texture = cpu::same_bits<cudaTextureObject_t>(new cudaResourceDesc(*resource));
    return cudaSuccess;
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
    const cudaError_t error = cudaDeviceSynchronize();
    delete cpu::same_bits<cudaResourceDesc *>(texture);
    return error;
}
