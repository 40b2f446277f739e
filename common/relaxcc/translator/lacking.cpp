// Names, in one line, the parts of CUDA that a program uses and that relaxcc does not have.
#include <set>

#include "passes.h"
#include "translator.h"

namespace relaxcc {
namespace {

struct LackingPrefix {
    std::string_view prefix, feature;
};

constexpr std::string_view DRIVER_API = "CUDA's driver API";
constexpr std::string_view TEXTURE_REFERENCES =
    "texture references, which CUDA 12 removed in favour of texture objects";

constexpr LackingPrefix LACKING_PREFIXES[] = {
    {"cuInit", DRIVER_API},
    {"cuCtx", DRIVER_API},
    {"cuDeviceGet", DRIVER_API},
    {"cuDriverGet", DRIVER_API},
    {"cuGetError", DRIVER_API},
    {"cuModule", DRIVER_API},
    {"cuMemAlloc", DRIVER_API},
    {"cuMemGetInfo", DRIVER_API},
    {"cuLaunchKernel", DRIVER_API},
    {"CUcontext", DRIVER_API},
    {"CUdevice", DRIVER_API},
    {"CUfunction", DRIVER_API},
    {"CUmodule", DRIVER_API},
    {"CUresult", DRIVER_API},
    {"CUtexObject", DRIVER_API},
    {"cudaIpc", "memory that processes share"},
    {"cudaGraphics", "CUDA's links to OpenGL and Direct3D"},
    {"cudaGraph", "this part of CUDA's graphs"},
    {"cudaMemPool", "this part of CUDA's memory pools"},
    {"cudaGLSet", "CUDA's links to OpenGL and Direct3D"},
    {"cudaBindTexture", TEXTURE_REFERENCES},
    {"cudaBindSurface", TEXTURE_REFERENCES},
    {"cudaMallocMipmapped", "mipmapped arrays"},
    {"cudaMipmappedArray", "mipmapped arrays"},
    {"cudaLaunchKernelEx", "launch attributes"},
    {"cudaLaunchConfig_t", "launch attributes"},
    {"__cluster_dims__", "clusters of blocks"},
};

std::string_view lacking_feature(const Source &source, int i) {
    if (source[i].is("texture") && source[i + 1].is("<") && source[i].parent == NONE)
        return TEXTURE_REFERENCES;
    if (source[i + 1].is("(") && source[i].is({"__shfl", "__shfl_up", "__shfl_down", "__shfl_xor",
                                               "__any", "__all", "__ballot"}))
        return "the warp functions that Volta dropped; add _sync to the name, and pass a mask";
    for (const LackingPrefix &each : LACKING_PREFIXES)
        if (starts_with(source[i].text, each.prefix))
            return each.feature;
    return {};
}

// A program may have a cuInitArray() of its own, and would then declare it before using it.
bool is_own_declaration(const Source &source, int i) {
    const Token &before = source[i - 1];
    if (source[i].is("__cluster_dims__"))
        return false;
    // What we lack is first met as a call, a type or a template.
    if (!source[i + 1].is({"(", "<", "*", "&"}) && !source[i + 1].is_word())
        return true;
    if (before.is({"struct", "class"}))
        return source[i + 1].is({"{", ":", ";"});
    return is_builtin_type(before) || is_name(before) || before.is({"*", "&", "using"}) ||
           (before.is("}") && source[i + 1].is("("));
}

bool is_named_once(const Source &source, int name) {
    for (int i = 0; i < source.size(); i++)
        if (i != name && source[i].is(source[name].text))
            return false;
    return true;
}

} // namespace

void refuse_lacking_names(const Source &source) {
    std::set<std::string_view> declared;
    for (int i = 0; i < source.size(); i++) {
        if (!source[i].is_word() || source.origin(i) == Origin::system)
            continue;
        const std::string_view feature = lacking_feature(source, i);
        if (feature.empty() || declared.count(source[i].text))
            continue;
        if (source.origin(i) == Origin::reader && !is_own_declaration(source, i))
            source.refuse(i, join({"relaxcc does not have ", feature, " (", source[i].text, ")"}));
        declared.insert(source[i].text);
    }
}

bool is_assembly(const Source &source, int i) {
    if (!source[i].is({"asm", "__asm__", "__asm"}))
        return false;
    const int open = source[i + 1].is("(") ? i + 1 : i + 2;
    return !source[open + 1].is("\"\"") || source[open + 2].kind == Token::literal;
}

void refuse_device_features(Source &source, const Outline &outline) {
    for (const Body &body : outline.bodies) {
        for (int i = body.code.begin; body.side != Side::host && i < body.code.end; i++) {
            if (source[i].is("__host__") && source[i + 1].is("{")) {
                i = source[i + 1].partner; // merge_sides() marks the host's half in this way
            } else if (opens_launch(source, i) && body.side == Side::device) {
                source.refuse(i, "relaxcc does not have dynamic parallelism; launch this kernel "
                                 "from the host");
            } else if (is_assembly(source, i)) {
                // A header of helpers should not stop a program that calls none of them.
                if (body.is_kernel() || !is_named_once(source, body.owner->name))
                    source.refuse(i, "relaxcc does not have inline PTX; put it under #ifdef "
                                     "__CUDA_ARCH__, with plain C++ after the #else");
                source.erase({i + 1, statement_around(source, i).end});
                source.replace(i, "::cpu::trap()");
            }
        }
    }
}

} // namespace relaxcc
