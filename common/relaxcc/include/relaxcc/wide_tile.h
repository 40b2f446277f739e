// A tile of several warps, which meet through shared memory. A part of cooperative_groups.h.
#pragma once

namespace cooperative_groups {

// A GPU before Ampere needs the kernel to lend it this memory. Our tiles declare their own.
template <unsigned MostThreads = 1024>
struct block_tile_memory {};

template <unsigned MostThreads>
__device__ thread_block this_thread_block(block_tile_memory<MostThreads> &) {
    return thread_block();
}

template <unsigned Size>
class wide_tile : public thread_group {
  public:
    // Every thread of the parent makes its tile at the same time.
    __device__ explicit wide_tile(const thread_group &parent)
        : thread_group(Kind::warps, ~0U, thread_rank(), Size, arrivals()),
          meta_rank_((unsigned)(parent.thread_rank() / Size)),
          meta_size_((unsigned)(parent.size() / Size)) {
        parent.sync();
        if (thread_rank() == 0)
            *arrivals() = 0;
        parent.sync();
    }

    __device__ static constexpr unsigned num_threads() {
        return Size;
    }
    __device__ static constexpr unsigned size() {
        return Size;
    }
    __device__ static unsigned thread_rank() {
        return thread_block::thread_rank() % Size;
    }
    __device__ unsigned meta_group_rank() const {
        return meta_rank_;
    }
    __device__ unsigned meta_group_size() const {
        return meta_size_;
    }

    template <class T>
    __device__ T shfl(T value, int rank, cpu::Site site = cpu::here()) const {
        if (thread_rank() == (unsigned)rank % Size)
            *slots<T>() = value;
        sync(site);
        value = *slots<T>();
        sync(site);
        return value;
    }
    __device__ int any(int predicate, cpu::Site site = cpu::here()) const {
        const auto either = [](int a, int b) { return a | b; };
        return combine_warps(__any_sync(~0U, predicate, site), either, site);
    }
    __device__ int all(int predicate, cpu::Site site = cpu::here()) const {
        return !any(!predicate, site);
    }

    // The lanes of a warp all give the same value.
    template <class T, class Combine>
    __device__ T combine_warps(T value, Combine combine, cpu::Site site) const {
        if (cpu::lane() == 0)
            slots<T>()[thread_rank() / warpSize] = value;
        sync(site);
        value = slots<T>()[0];
        for (unsigned warp = 1; warp < warp_count; warp++)
            value = combine(value, slots<T>()[warp]);
        sync(site);
        return value;
    }

  private:
    static constexpr unsigned warp_count = Size / warpSize, most_tiles = 1024 / Size;
    unsigned meta_rank_, meta_size_;

    __device__ static unsigned *arrivals() {
        __shared__ unsigned tile_arrivals[most_tiles];
        return &tile_arrivals[thread_block::thread_rank() / Size];
    }
    template <class T>
    __device__ static T *slots() {
        __shared__ T tile_slots[most_tiles][warp_count];
        return tile_slots[thread_block::thread_rank() / Size];
    }
};

} // namespace cooperative_groups
