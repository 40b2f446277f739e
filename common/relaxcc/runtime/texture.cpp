// Making and destroying texture objects and surface objects.
#include "common/relaxcc/runtime/texture.h"

#include <algorithm>
#include <deque>
#include <mutex>

#include "common/relaxcc/runtime/errors.h"
#include "common/relaxcc/runtime/memory.h"

using cpu::Texture;

namespace {

// A destroyed object keeps its slot until another takes it, so a kernel that uses it can be told.
struct Objects {
    std::mutex lock;
    std::deque<Texture> slots;
};

Objects &objects() {
    static Objects &all = *new Objects;
    return all;
}

unsigned long long keep(const Texture &object) {
    auto &[lock, slots] = objects();
    const std::lock_guard guard(lock);
    const auto vacant = std::find_if(slots.begin(), slots.end(), [](const Texture &slot) {
        return slot.use == Texture::Use::none;
    });
    Texture &slot = vacant != slots.end() ? *vacant : slots.emplace_back();
    slot = object;
    return (uintptr_t)&slot;
}

cudaError_t destroy(unsigned long long handle, Texture::Use use, const char *name) {
    if (handle == 0)
        return cudaSuccess;
    const cudaError_t error = cudaDeviceSynchronize(); // a queued kernel may have yet to use it
    const std::lock_guard guard(objects().lock);
    for (Texture &slot : objects().slots)
        if ((uintptr_t)&slot == handle && slot.use == use) {
            slot = {};
            return error;
        }
    return cpu::refuse(cudaErrorInvalidValue, "that is not a %s object, or it has been destroyed",
                       name);
}

const char *objection_to_memory(const void *memory, size_t bytes) {
    if (cpu::space_of(memory) != cpu::Space::device || !cpu::fits_allocation(memory, bytes))
        return "must lie within one device allocation";
    return (uintptr_t)memory % 512 != 0 ? "must start on a multiple of 512 bytes" : nullptr;
}

cudaError_t refuse_if(const char *objection) {
    return objection ? cpu::refuse(cudaErrorInvalidValue, "a texture %s", objection) : cudaSuccess;
}

cudaError_t find_linear(cpu::Texels &texels, const cudaResourceDesc &resource) {
    const auto &[memory, format, bytes] = resource.res.linear;
    if (const cudaError_t error = cpu::check_format(format))
        return error;
    texels = {(char *)memory, format, {1, 1, 1}, bytes};
    texels.size[0] = bytes / texels.texel_bytes();
    if (texels.size[0] > size_t{1} << 27)
        return refuse_if("can have at most 2^27 elements");
    return refuse_if(objection_to_memory(memory, bytes));
}

cudaError_t find_pitched(cpu::Texels &texels, const cudaResourceDesc &resource) {
    const auto &[memory, format, width, height, pitch] = resource.res.pitch2D;
    if (const cudaError_t error = cpu::check_format(format))
        return error;
    texels = {(char *)memory, format, {width, height, 1}, pitch};
    const size_t row_bytes = width * texels.texel_bytes();
    if (width == 0 || height == 0 || width > 131072 || height > 65000)
        return refuse_if("over pitched memory must be from 1 x 1 to 131072 x 65000");
    if (pitch % 32 != 0 || pitch < row_bytes || pitch >= size_t{1} << 21)
        return refuse_if("needs a pitch that holds a row, is a multiple of 32 and is under 2 MB");
    return refuse_if(objection_to_memory(memory, (height - 1) * pitch + row_bytes));
}

cudaError_t find_resource(cpu::Texels &texels, const cudaResourceDesc &resource) {
    if (resource.resType == cudaResourceTypeLinear)
        return find_linear(texels, resource);
    if (resource.resType == cudaResourceTypePitch2D)
        return find_pitched(texels, resource);
    if (resource.resType != cudaResourceTypeArray)
        return refuse_if("must be over an array, linear memory or pitched memory");
    if (const cudaError_t error = cpu::check_array(resource.res.array.array))
        return error;
    texels = resource.res.array.array->texels;
    return cudaSuccess;
}

cudaError_t check_sampling(const Texture &texture) {
    const cudaChannelFormatDesc &format = texture.texels.format;
    if (format.f == cudaChannelFormatKindFloat)
        return cudaSuccess;
    const bool as_floats = texture.sampling.readMode == cudaReadModeNormalizedFloat;
    if (as_floats && format.x == 32)
        return cpu::refuse(cudaErrorInvalidNormSetting,
                           "only integers of 8 or 16 bits can be read as normalised floats");
    if (!as_floats && !texture.linear && texture.sampling.filterMode == cudaFilterModeLinear)
        return cpu::refuse(cudaErrorInvalidFilterSetting,
                           "a texture can be filtered only if it is read as floats");
    return cudaSuccess;
}

cpu::PlainTexels plain_texels(const Texture &texture) {
    const cpu::Texels &texels = texture.texels;
    const bool converted = texels.format.f == cudaChannelFormatKindFloat
                               ? texels.format.x == 16
                               : texture.sampling.readMode == cudaReadModeNormalizedFloat;
    if (!texture.linear || converted)
        return {};
    return {texels.memory, (unsigned)texels.size[0],
            cpu::layout_code(texels.texel_bytes(), (size_t)texels.format.x / 8)};
}

} // namespace

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *handle, const cudaResourceDesc *resource,
                                    const cudaTextureDesc *sampling,
                                    const cudaResourceViewDesc *view) {
    if (!handle || !resource || !sampling)
        return refuse_if("needs a handle, a cudaResourceDesc and a cudaTextureDesc");
    if (view || sampling->sRGB)
        return cpu::refuse(cudaErrorNotSupported, "relaxcc has no resource views and no sRGB");
    Texture texture = {};
    texture.use = Texture::Use::texture;
    texture.linear = resource->resType == cudaResourceTypeLinear;
    texture.sampling = *sampling;
    if (const cudaError_t error = find_resource(texture.texels, *resource))
        return error;
    if (const cudaError_t error = check_sampling(texture))
        return error;
    texture.plain = plain_texels(texture);
    *handle = keep(texture);
    return cudaSuccess;
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
    return destroy(texture, Texture::Use::texture, "texture");
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *handle, const cudaResourceDesc *resource) {
    if (!handle || !resource || resource->resType != cudaResourceTypeArray)
        return cpu::refuse(cudaErrorInvalidValue, "a surface needs a handle and an array");
    Texture surface = {};
    surface.use = Texture::Use::surface;
    if (const cudaError_t error = find_resource(surface.texels, *resource))
        return error;
    if (!(resource->res.array.array->flags & cudaArraySurfaceLoadStore))
        return cpu::refuse(cudaErrorInvalidValue,
                           "a surface's array must be made with cudaArraySurfaceLoadStore");
    *handle = keep(surface);
    return cudaSuccess;
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) {
    return destroy(surface, Texture::Use::surface, "surface");
}
