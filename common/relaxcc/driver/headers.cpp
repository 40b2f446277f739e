#include "headers.h"

#include "system.h"

namespace relaxcc {
namespace {

struct Library {
    std::string_view prefix, name;
    std::string_view landmark = {}; // a header by which to know a copy that is outside a toolkit
};

constexpr Library LIBRARIES[] = {
    {"thrust/", "Thrust", "thrust/device_vector.h"},
    {"cub/", "CUB", "cub/cub.cuh"},
    {"cuda/", "libcu++", "cuda/std/version"},
    {"nv/", "libcu++"},
    {"cutlass/", "CUTLASS", "cutlass/cutlass.h"},
    {"cublas", "cuBLAS"},
    {"cufft", "cuFFT"},
    {"curand", "cuRAND"},
    {"cusparse", "cuSPARSE"},
    {"cusolver", "cuSOLVER"},
    {"cudnn", "cuDNN"},
    {"cupti", "CUPTI"},
    {"npp", "NPP"},
    {"nccl", "NCCL"},
    {"nvrtc", "NVRTC"},
    {"nvjpeg", "nvJPEG"},
    {"nvml", "NVML"},
    {"mma.h", "tensor cores"},
    {"cuda_fp8", "8-bit floats"},
    {"cuda_pipeline", "pipelines of copies"},
    {"cuda_awbarrier", "asynchronous barriers"},
    {"cuda_gl_interop", "CUDA's links to OpenGL"},
    {"cuda_egl_interop", "CUDA's links to OpenGL"},
    {"cudaGL", "CUDA's links to OpenGL"},
    {"cudaEGL", "CUDA's links to OpenGL"},
    {"cudaProfiler", "CUDA's driver API"},
    {"cudaTypedefs", "CUDA's driver API"},
    {"crt/", "the CUDA Toolkit's inner headers"},
};

// What else a toolkit's folder holds is known by these, since that folder may be /usr/include.
constexpr std::string_view TOOLKIT_PREFIXES[] = {"cuda",     "cooperative_groups", "device_", "sm_",
                                                 "surface_", "texture_",           "nvtx3/"};

const Library *library_of(std::string_view header) {
    for (const Library &library : LIBRARIES)
        if (starts_with(header, library.prefix))
            return &library;
    return nullptr;
}

[[noreturn]] void refuse_header(std::string_view place, std::string_view header,
                                std::string_view library) {
    throw Refusal{join({place, ": error: relaxcc does not have ", library, " (", header, ")"})};
}

// The reader's own curand_helpers.h is in no such folder.
bool holds_library(const std::string &folder, const Library &library) {
    return is_file(folder + "/cuda_runtime.h") || is_file(join({folder, "/", library.landmark}));
}

// The library of a header that was found as `folder`/`header`; or nothing, if we can use it.
std::string_view lacking_library(const std::string &folder, std::string_view header) {
    const Library *library = library_of(header);
    if (library && holds_library(folder, *library))
        return library->name;
    for (const std::string_view prefix : TOOLKIT_PREFIXES)
        if (starts_with(header, prefix) && is_file(folder + "/crt/host_config.h"))
            return "this header of the CUDA Toolkit";
    return {};
}

} // namespace

void refuse_toolkit_headers(const Source &source) {
    for (const File &file : source.files()) {
        if (file.origin == Origin::relaxcc || !is_file(file.path))
            continue;
        const std::string path = file.path[0] == '/' ? file.path : "./" + file.path;
        for (size_t slash = 0; (slash = path.find('/', slash + 1)) != std::string::npos;) {
            const std::string header = path.substr(slash + 1);
            const std::string_view library = lacking_library(path.substr(0, slash), header);
            if (!library.empty() && file.includer != 0)
                refuse_header(join({source.files()[file.includer].path, ":",
                                    std::to_string(file.included_at)}),
                              header, library);
        }
    }
}

// GCC says "a.cu:3:10: fatal error: cub/cub.cuh: No such file", and Clang quotes the name.
void refuse_missing_headers(std::string_view errors) {
    constexpr std::string_view FATAL = ": fatal error: ";
    const size_t found = errors.find(FATAL);
    if (found == std::string_view::npos)
        return;
    std::string_view place = errors.substr(0, found), header = errors.substr(found + FATAL.size());
    place.remove_prefix(place.rfind('\n') + 1);
    header.remove_prefix(starts_with(header, "'"));
    header = header.substr(0, header.find_first_of(":'"));
    if (const Library *library = library_of(header))
        refuse_header(place.substr(0, place.rfind(':')), header, library->name);
}

} // namespace relaxcc
