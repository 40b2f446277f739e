// Device memory for many arrays that are all given up together. A call to cudaMalloc takes as long
// as most of our kernels, so an arena asks for chunks, and cuts the arrays from those.
#pragma once

#include <utility>
#include <vector>

#include "common/library/device/backend.cuh"

namespace relax {

// Shared by all the arenas of a solver.
struct Memory {
    relax_allocator allocator; // the caller's, or all NULL
    cudaStream_t stream;       // which may still be using the arrays
    size_t now, peak;

    // Returns NULL if there is too little.
    void *take(size_t bytes) {
        void *start = allocator.allocate ? allocator.allocate(allocator.context, bytes)
                                         : allocate(bytes, now);
        now += start ? bytes : 0;
        peak = now > peak ? now : peak;
        return start;
    }

    // cudaFree waits for the device, but a caller's pool would hand the memory on at once.
    void give_back(void *start, size_t bytes) {
        now -= bytes;
        if (!allocator.allocate) {
            release(start);
            return;
        }
        cudaStreamSynchronize(stream);
        allocator.release(allocator.context, start);
    }
};

class Arena {
  public:
    // With no GPU every array is a chunk of its own. malloc is quick, and relaxcc's checker can
    // then put guards round each.
    static constexpr bool SHARES_CHUNKS = IS_GPU;

    Arena(Memory *memory, size_t chunk_bytes) : memory(memory), chunk_bytes(chunk_bytes) {}
    Arena(const Arena &) = delete;
    Arena &operator=(const Arena &) = delete;
    ~Arena() {
        release_all_but(0);
    }

    template <typename T>
    T *take(size_t count) {
        return (T *)take_bytes(count * sizeof(T));
    }

    // Arrays of so many bytes in all are about to be taken, and can share one chunk.
    void reserve(size_t bytes) {
        constexpr size_t FOR_ALIGNING = 16 * ALIGNMENT;
        if (SHARES_CHUNKS && bytes > chunk_bytes)
            add_chunk(bytes + FOR_ALIGNING);
    }

    // Its arrays may now be handed out again, to later work in the same stream. Later work is
    // smaller, so the first chunk is all that we keep for it.
    void rewind() {
        release_all_but(SHARES_CHUNKS ? 1 : 0);
        for (Chunk &chunk : chunks)
            chunk.used = 0;
    }

  private:
    struct Chunk {
        char *start;
        size_t bytes, used;
    };
    static constexpr size_t ALIGNMENT = 256;

    Memory *memory;
    size_t chunk_bytes;
    std::vector<Chunk> chunks;

    void release_all_but(size_t kept) {
        for (; chunks.size() > kept; chunks.pop_back())
            memory->give_back(chunks.back().start, chunks.back().bytes);
    }

    void add_chunk(size_t bytes) {
        chunks.reserve(chunks.size() + 1);
        char *start = (char *)memory->take(bytes);
        if (!start)
            refuse(
                RELAX_OUT_OF_MEMORY,
                "the device has too little memory: it gave %.3g GB, and then refused %.3g GB more",
                1e-9 * (double)memory->now, 1e-9 * (double)bytes);
        chunks.push_back({.start = start, .bytes = bytes});
    }

    void *take_bytes(size_t wanted) {
        if (wanted == 0)
            return NULL;
        const size_t bytes =
            SHARES_CHUNKS ? (wanted + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT : wanted;
        for (Chunk &chunk : chunks)
            if (chunk.used + bytes <= chunk.bytes) {
                chunk.used += bytes;
                return chunk.start + chunk.used - bytes;
            }
        add_chunk(SHARES_CHUNKS && bytes < chunk_bytes ? chunk_bytes : bytes);
        chunks.back().used = bytes;
        return chunks.back().start;
    }
};

// Scratch memory for a chain of stages, each of which reads what the one before it wrote. Two
// arenas alternate, so a stage's arrays last until the next stage has ended.
class AlternatingArenas {
  public:
    // A stage that takes no more than `usual_bytes` asks the device for nothing.
    AlternatingArenas(Memory *memory, size_t chunk_bytes, size_t usual_bytes = 0)
        : one(memory, chunk_bytes), other(memory, chunk_bytes) {
        one.reserve(usual_bytes);
        other.reserve(usual_bytes);
    }

    Arena &next_stage() {
        std::swap(current, previous);
        current->rewind();
        return *current;
    }

  private:
    Arena one, other;
    Arena *current = &one, *previous = &other;
};

} // namespace relax
