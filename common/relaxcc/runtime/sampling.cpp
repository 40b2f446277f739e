// What a GPU's texture unit does: from coordinates to texels, and from texels to a value.
#include <algorithm>
#include <cmath>

#include "common/relaxcc/include/relaxcc/narrow/format.h"
#include "common/relaxcc/runtime/errors.h"
#include "common/relaxcc/runtime/texture.h"

namespace cpu {
namespace {

constexpr long BEYOND_BORDER = -1;

// The one or two texels that a coordinate selects along its axis.
struct Taps {
    int count;
    long index[2];
    float weight[2];
};

const Texture *behind(unsigned long long handle) {
    return (const Texture *)handle; // NOLINT: a handle is an address
}

const Texture &object_for(unsigned long long handle, Texture::Use use) {
    const Texture *object = behind(handle);
    if (!object || object->use != use)
        fault(cudaErrorIllegalAddress, "used a %s object that was never made, or was destroyed",
              use == Texture::Use::texture ? "texture" : "surface");
    return *object;
}

const Texture &texture_with_coordinates(cudaTextureObject_t handle) {
    const Texture &texture = object_for(handle, Texture::Use::texture);
    if (texture.linear)
        fault(cudaErrorIllegalAddress,
              "gave coordinates to a texture over linear memory, which only tex1Dfetch can read");
    return texture;
}

long modulo(long index, long period) {
    const long rest = index % period;
    return rest < 0 ? rest + period : rest;
}

long addressed(long index, long size, cudaTextureAddressMode mode) {
    if (index >= 0 && index < size)
        return index;
    if (mode == cudaAddressModeBorder)
        return BEYOND_BORDER;
    if (mode == cudaAddressModeWrap)
        return modulo(index, size);
    if (mode == cudaAddressModeMirror)
        return std::min(modulo(index, 2 * size), modulo(-1 - index, 2 * size));
    return std::clamp(index, 0L, size - 1);
}

Taps only(long index) {
    return {1, {index}, {1}};
}

Taps taps_along(const Texture &texture, int axis, float coordinate, bool normalised) {
    const long size = (long)texture.texels.size[axis];
    cudaTextureAddressMode mode = texture.sampling.addressMode[axis];
    if (!normalised && mode != cudaAddressModeBorder)
        mode = cudaAddressModeClamp; // only normalised coordinates can wrap or mirror
    const float scaled = normalised ? coordinate * (float)size : coordinate;
    const double x = std::isnan(scaled) ? 0 : std::clamp<double>(scaled, -0x1p40, 0x1p40);
    if (texture.sampling.filterMode == cudaFilterModePoint)
        return only(addressed((long)std::floor(x), size, mode));

    // A texel's value belongs to its centre, and a position is kept to 1/256 of a texel.
    const double position = std::floor((x - 0.5) * 256 + 0.5) / 256;
    const long left = (long)std::floor(position);
    const float share = (float)(position - (double)left);
    return {share == 0 ? 1 : 2,
            {addressed(left, size, mode), addressed(left + 1, size, mode)},
            {1 - share, share}};
}

Footprint footprint_of(const Texels &texels, const Taps &x, const Taps &y, const Taps &z) {
    Footprint footprint;
    footprint.count = 0;
    footprint.texel_bytes = (int)texels.texel_bytes();
    for (int k = 0; k < z.count; k++)
        for (int j = 0; j < y.count; j++)
            for (int i = 0; i < x.count; i++) {
                const bool beyond = std::min({x.index[i], y.index[j], z.index[k]}) == BEYOND_BORDER;
                const int tap = footprint.count++;
                footprint.weights[tap] = x.weight[i] * y.weight[j] * z.weight[k];
                footprint.addresses[tap] =
                    beyond ? nullptr
                           : texels.row((size_t)y.index[j], (size_t)z.index[k]) +
                                 x.index[i] * footprint.texel_bytes;
            }
    return footprint;
}

Taps slice_of(const Texture &texture, long slice) {
    return only(addressed(slice, (long)texture.texels.size[2], cudaAddressModeClamp));
}

bool gives_floats(const Texture &texture) {
    return texture.texels.format.f == cudaChannelFormatKindFloat ||
           texture.sampling.readMode == cudaReadModeNormalizedFloat;
}

// One channel of a texel, as the bits of a float or of a 32-bit integer.
uint32_t widen(const Texture &texture, __uint128_t texel, int channel) {
    const cudaChannelFormatDesc &format = texture.texels.format;
    const int bits = format.x, spare = 32 - bits;
    const uint32_t at_top = (uint32_t)(texel >> channel * bits) << spare;
    if (bits == 32)
        return at_top;
    if (format.f == cudaChannelFormatKindFloat)
        return same_bits<uint32_t>(NarrowFormat<10>::decode((uint16_t)(at_top >> spare)));
    const bool is_signed = format.f == cudaChannelFormatKindSigned;
    const int32_t value = is_signed ? (int32_t)at_top >> spare : (int32_t)(at_top >> spare);
    if (!gives_floats(texture))
        return (uint32_t)value;
    const int largest = (1 << (is_signed ? bits - 1 : bits)) - 1;
    return same_bits<uint32_t>(std::max((float)value / (float)largest, -1.0f));
}

uint32_t channel_of(const Texture &texture, const Footprint &footprint, int tap, int channel) {
    if (footprint.addresses[tap])
        return widen(texture, footprint.texels[tap], channel);
    return same_bits<uint32_t>(texture.sampling.borderColor[channel]);
}

} // namespace

// As on a GPU, a fetch beyond either end gives zero.
Footprint find_element(cudaTextureObject_t handle, int index) {
    const Texture &texture = object_for(handle, Texture::Use::texture);
    if (!texture.linear)
        fault(cudaErrorIllegalAddress,
              "used tex1Dfetch on a texture that is not over linear memory");
    const bool inside = index >= 0 && (size_t)index < texture.texels.size[0];
    return footprint_of(texture.texels, inside ? only(index) : Taps{}, only(0), only(0));
}

Footprint find_texels(cudaTextureObject_t handle, int dimensions, float x, float y, float z,
                      int layer) {
    const Texture &texture = texture_with_coordinates(handle);
    const bool normalised = texture.sampling.normalizedCoords;
    return footprint_of(texture.texels, taps_along(texture, 0, x, normalised),
                        dimensions >= 2 ? taps_along(texture, 1, y, normalised) : only(0),
                        dimensions == 3 ? taps_along(texture, 2, z, normalised)
                                        : slice_of(texture, layer));
}

// The largest component of the direction picks the face, in the order +x, -x, +y, -y, +z, -z.
Footprint find_cube_texels(cudaTextureObject_t handle, float x, float y, float z, int layer) {
    const Texture &texture = texture_with_coordinates(handle);
    const float largest = std::max({std::fabs(x), std::fabs(y), std::fabs(z)});
    const int face = std::fabs(z) == largest   ? 4 + (z < 0)
                     : std::fabs(y) == largest ? 2 + (y < 0)
                                               : 0 + (x < 0);
    const float across[6] = {-z, z, x, x, x, -x}, down[6] = {-y, -y, z, -z, -y, -y};
    const long cube =
        addressed(layer, std::max((long)texture.texels.size[2] / 6, 1L), cudaAddressModeClamp);
    return footprint_of(texture.texels,
                        taps_along(texture, 0, (across[face] / largest + 1) / 2, true),
                        taps_along(texture, 1, (down[face] / largest + 1) / 2, true),
                        slice_of(texture, 6 * cube + face));
}

Words blend(cudaTextureObject_t handle, const Footprint &footprint) {
    const Texture &texture = *behind(handle);
    const int channels = 8 * footprint.texel_bytes / texture.texels.format.x;
    Words words = {};
    for (int channel = 0; channel < channels; channel++) {
        if (footprint.count == 1) {
            words.channel[channel] = channel_of(texture, footprint, 0, channel);
            continue;
        }
        double sum = 0;
        for (int tap = 0; tap < footprint.count; tap++)
            sum += (double)footprint.weights[tap] *
                   same_bits<float>(channel_of(texture, footprint, tap, channel));
        words.channel[channel] = same_bits<uint32_t>((float)sum);
    }
    return words;
}

void *find_on_surface(cudaSurfaceObject_t handle, size_t bytes, int x, int y, int z,
                      cudaSurfaceBoundaryMode mode) {
    const Texels &texels = object_for(handle, Texture::Use::surface).texels;
    if (x % (int)bytes != 0)
        fault(cudaErrorMisalignedAddress,
              "used x = %d on a surface for a value of %zu bytes; x is counted in bytes", x, bytes);
    const long size[3] = {(long)(texels.pitch / bytes), (long)texels.size[1], (long)texels.size[2]};
    const auto rule =
        mode == cudaBoundaryModeClamp && size[0] > 0 ? cudaAddressModeClamp : cudaAddressModeBorder;
    const long column = addressed(x / (int)bytes, size[0], rule);
    const long row = addressed(y, size[1], rule), slice = addressed(z, size[2], rule);
    if (std::min({column, row, slice}) != BEYOND_BORDER)
        return texels.row((size_t)row, (size_t)slice) + (size_t)column * bytes;
    if (mode == cudaBoundaryModeTrap)
        fault(cudaErrorIllegalAddress, "used (%d, %d, %d) on a surface of %zu bytes x %ld x %ld", x,
              y, z, texels.pitch, size[1], size[2]);
    return nullptr;
}

} // namespace cpu
