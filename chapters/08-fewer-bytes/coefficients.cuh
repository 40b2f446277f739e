// Putting the six coefficient arrays on the device, each with a texture object if wanted.
#pragma once

#include "stored.cuh"

// The most elements that a texture over linear memory can have on every supported card.
enum { LONGEST_TEXTURE = 1 << 27 };

static cudaTextureObject_t texture_over(const real *array, size_t count) {
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear.devPtr = (void *)array;
    resource.res.linear.sizeInBytes = count * sizeof(real);
    resource.res.linear.desc =
        sizeof(real) == sizeof(float)
            ? cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindFloat)
            : cudaCreateChannelDesc(32, 32, 0, 0, cudaChannelFormatKindSigned);
    cudaTextureDesc sampling = {};
    sampling.readMode = cudaReadModeElementType; // the values as they are, with no filtering

    cudaTextureObject_t texture = 0;
    CHECK(cudaCreateTextureObject(&texture, &resource, &sampling, NULL));
    return texture;
}

// Each array is an allocation of its own, because a texture must start on a multiple of 512 bytes.
static Coefficients upload_coefficients(const Problem *problem, Grid grid, int path) {
    Coefficients c = {};
    Field whole = field_create(problem->nx, problem->ny);
    for (int which = 0; which < COEFFICIENTS; which++) {
        real *array = device_zeros(slot_count(grid));
        assemble_coefficient(problem, which, whole);
        upload_split(array, grid, whole);
        c.arrays[which] = array;
        if (path == TEXTURE)
            c.textures[which] = texture_over(array, slot_count(grid));
    }
    field_free(&whole);
    return c;
}

static void free_coefficients(const Coefficients *c) {
    for (int which = 0; which < COEFFICIENTS; which++) {
        if (c->textures[which])
            CHECK(cudaDestroyTextureObject(c->textures[which]));
        device_free((void *)c->arrays[which]);
    }
}
