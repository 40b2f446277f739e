// The device's side of textures and surfaces. Part of cuda_runtime.h.
//
// The runtime works out which texels are wanted, but they are loaded and stored here, in code that
// is compiled with the kernel, so that --check and --trace see those accesses and no others.
#pragma once

#include <stdint.h>
#include <type_traits>

#include "../cuda_runtime_api.h"
#include "../vector_types.h"
#include "qualifiers.h"

namespace cpu {

template <class T, class = void>
struct ChannelOf {
    using Type = T;
};

template <class T>
struct ChannelOf<T, std::void_t<decltype(T::x)>> {
    using Type = decltype(T::x);
};

// A type seen as a texel.
template <class T>
struct Channels {
    using Channel = typename ChannelOf<T>::Type;
    static constexpr size_t bytes = sizeof(Channel);
    static constexpr int count = sizeof(T) / bytes;
    static constexpr bool possible =
        std::is_arithmetic<Channel>::value && bytes <= 4 && (count <= 2 || count == 4);
    static constexpr cudaChannelFormatKind kind =
        !possible                                ? cudaChannelFormatKindNone
        : std::is_floating_point<Channel>::value ? cudaChannelFormatKindFloat
        : std::is_signed<Channel>::value         ? cudaChannelFormatKindSigned
                                                 : cudaChannelFormatKindUnsigned;
};

// One number for each layout of texel.
__host__ __device__ constexpr unsigned layout_code(size_t texel_bytes, size_t channel_bytes) {
    return (unsigned)(texel_bytes << 8 | channel_bytes);
}

// What a texture object points to begins with this. It is zero unless the texture is over linear
// memory and its texels need no converting.
struct PlainTexels {
    const void *memory;
    unsigned count, layout;
};

// The texels that one read blends. Those beyond the border have no address.
struct Footprint {
    int count, texel_bytes;
    const void *addresses[8];
    float weights[8];
    __uint128_t texels[8];
};

struct Words {
    uint32_t channel[4];
};

__device__ Footprint find_element(cudaTextureObject_t texture, int index);
__device__ Footprint find_texels(cudaTextureObject_t texture, int dimensions, float x, float y,
                                 float z, int layer);
__device__ Footprint find_cube_texels(cudaTextureObject_t texture, float x, float y, float z,
                                      int layer);

// As on a GPU, every read gives four channels of 32 bits, whatever type was asked for.
__device__ Words blend(cudaTextureObject_t texture, const Footprint &footprint);

// `x` is in bytes. Gives null for an access that is out of range and is to be ignored.
__device__ void *find_on_surface(cudaSurfaceObject_t surface, size_t bytes, int x, int y, int z,
                                 cudaSurfaceBoundaryMode mode);

template <class Bits>
__device__ __forceinline__ __uint128_t load_texel(const void *address) {
    typedef Bits __attribute__((may_alias)) AnyBits;
    return *(const AnyBits *)address;
}

template <class T>
__device__ __forceinline__ T read_texture(cudaTextureObject_t texture, Footprint &&footprint) {
    static_assert(Channels<T>::possible,
                  "a texture gives 1, 2 or 4 floats, or integers of at most 32 bits");
    const int count = footprint.count, bytes = footprint.texel_bytes;
    for (int i = 0; i < count; i++)
        if (const void *address = footprint.addresses[i])
            footprint.texels[i] = bytes == 1   ? load_texel<uint8_t>(address)
                                  : bytes == 2 ? load_texel<uint16_t>(address)
                                  : bytes == 4 ? load_texel<uint32_t>(address)
                                  : bytes == 8 ? load_texel<uint64_t>(address)
                                               : load_texel<__uint128_t>(address);
    const Words words = blend(texture, footprint);
    using Channel = typename Channels<T>::Channel;
    struct {
        Channel channel[Channels<T>::count];
    } texel;
    for (int i = 0; i < Channels<T>::count; i++)
        texel.channel[i] = same_bits<Channel>(words.channel[i]);
    return same_bits<T>(texel);
}

template <class T>
__device__ __forceinline__ T read_element(cudaTextureObject_t texture, int index) {
#if !defined(__RELAXCC_CHECK__) && !defined(__RELAXCC_TRACE__)
    // With nothing watching, the usual fetch can look at the descriptor itself and save two calls.
    const PlainTexels *plain = (const PlainTexels *)texture; // NOLINT: a handle is an address
    constexpr unsigned layout = layout_code(sizeof(T), Channels<T>::bytes);
    if (__builtin_expect(plain && plain->layout == layout && (unsigned)index < plain->count, 1))
        return ((const T *)plain->memory)[index];
#endif
    return read_texture<T>(texture, find_element(texture, index));
}

template <class T>
__device__ __forceinline__ T *on_surface(cudaSurfaceObject_t surface, int x, int y, int z,
                                         cudaSurfaceBoundaryMode mode) {
    static_assert(std::is_arithmetic<typename Channels<T>::Channel>::value && sizeof(T) <= 16 &&
                      Channels<T>::count != 3 &&
                      !std::is_same<typename Channels<T>::Channel, double>::value,
                  "a surface holds 1, 2 or 4 floats or integers, in at most 16 bytes");
    return (T *)find_on_surface(surface, sizeof(T), x, y, z, mode);
}

} // namespace cpu

template <class T>
inline cudaChannelFormatDesc cudaCreateChannelDesc() {
    using Channels = cpu::Channels<T>;
    const int bits = Channels::possible ? 8 * (int)Channels::bytes : 0;
    const int third = Channels::count == 4 ? bits : 0;
    return {bits, Channels::count >= 2 ? bits : 0, third, third, Channels::kind};
}

inline cudaChannelFormatDesc cudaCreateChannelDescHalf() {
    return {16, 0, 0, 0, cudaChannelFormatKindFloat};
}

inline cudaChannelFormatDesc cudaCreateChannelDescHalf2() {
    return {16, 16, 0, 0, cudaChannelFormatKindFloat};
}

inline cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
    return {16, 16, 16, 16, cudaChannelFormatKindFloat};
}

// A read can return its result, or store it through a first argument.
#define RELAXCC_TEXTURE(name, value, ...)                                                          \
    template <class T>                                                                             \
    __device__ __forceinline__ T name(cudaTextureObject_t texture, __VA_ARGS__) {                  \
        return value;                                                                              \
    }                                                                                              \
    template <class T>                                                                             \
    __device__ __forceinline__ void name(T *result, cudaTextureObject_t texture, __VA_ARGS__) {    \
        *result = value;                                                                           \
    }

#define RELAXCC_AT(...) cpu::read_texture<T>(texture, cpu::find_texels(texture, __VA_ARGS__))
#define RELAXCC_TOWARDS(...)                                                                       \
    cpu::read_texture<T>(texture, cpu::find_cube_texels(texture, __VA_ARGS__))

RELAXCC_TEXTURE(tex1Dfetch, cpu::read_element<T>(texture, index), int index)
RELAXCC_TEXTURE(tex1D, RELAXCC_AT(1, x, 0, 0, 0), float x)
RELAXCC_TEXTURE(tex2D, RELAXCC_AT(2, x, y, 0, 0), float x, float y)
RELAXCC_TEXTURE(tex3D, RELAXCC_AT(3, x, y, z, 0), float x, float y, float z)
RELAXCC_TEXTURE(tex1DLayered, RELAXCC_AT(1, x, 0, 0, layer), float x, int layer)
RELAXCC_TEXTURE(tex2DLayered, RELAXCC_AT(2, x, y, 0, layer), float x, float y, int layer)
RELAXCC_TEXTURE(texCubemap, RELAXCC_TOWARDS(x, y, z, 0), float x, float y, float z)
RELAXCC_TEXTURE(texCubemapLayered, RELAXCC_TOWARDS(x, y, z, layer), float x, float y, float z,
                int layer)

#undef RELAXCC_TOWARDS
#undef RELAXCC_AT
#undef RELAXCC_TEXTURE

#define RELAXCC_SURFACE(name, row, slice, ...)                                                     \
    template <class T>                                                                             \
    __device__ __forceinline__ T name##read(cudaSurfaceObject_t surface, __VA_ARGS__,              \
                                            cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) { \
        const T *address = cpu::on_surface<T>(surface, x, row, slice, mode);                       \
        return address ? *address : T{};                                                           \
    }                                                                                              \
    template <class T>                                                                             \
    __device__ __forceinline__ void name##read(                                                    \
        T *result, cudaSurfaceObject_t surface, __VA_ARGS__,                                       \
        cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                                     \
        const T *address = cpu::on_surface<T>(surface, x, row, slice, mode);                       \
        *result = address ? *address : T{};                                                        \
    }                                                                                              \
    template <class T>                                                                             \
    __device__ __forceinline__ void name##write(T value, cudaSurfaceObject_t surface, __VA_ARGS__, \
                                                cudaSurfaceBoundaryMode mode =                     \
                                                    cudaBoundaryModeTrap) {                        \
        if (T *address = cpu::on_surface<T>(surface, x, row, slice, mode))                         \
            *address = value;                                                                      \
    }

RELAXCC_SURFACE(surf1D, 0, 0, int x)
RELAXCC_SURFACE(surf2D, y, 0, int x, int y)
RELAXCC_SURFACE(surf3D, y, z, int x, int y, int z)
RELAXCC_SURFACE(surf1DLayered, 0, layer, int x, int layer)
RELAXCC_SURFACE(surf2DLayered, y, layer, int x, int y, int layer)
RELAXCC_SURFACE(surfCubemap, y, face, int x, int y, int face)

#undef RELAXCC_SURFACE
