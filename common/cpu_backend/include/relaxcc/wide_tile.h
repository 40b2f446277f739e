// A tile of several warps, which meet through shared memory. A part of cooperative_groups.h.
#pragma once

namespace cooperative_groups {

// A GPU before Ampere needs the kernel to lend it this memory. Our tiles declare their own.
template <unsigned MOST_THREADS = 1024>
struct block_tile_memory {};

template <unsigned MOST_THREADS>
__device__ thread_block this_thread_block(block_tile_memory<MOST_THREADS> &) {
    return thread_block();
}

template <unsigned SIZE>
class wide_tile : public thread_group {
  public:
    // Every thread of the parent makes its tile at the same time.
    __device__ explicit wide_tile(const thread_group &parent)
        : thread_group(Kind::warps, ~0U, thread_rank(), SIZE, arrivals()),
          meta_rank_((unsigned)(parent.thread_rank() / SIZE)),
          meta_size_((unsigned)(parent.size() / SIZE)) {
        parent.sync();
        if (thread_rank() == 0)
            *arrivals() = 0;
        parent.sync();
    }

    __device__ static constexpr unsigned num_threads() {
        return SIZE;
    }
    __device__ static constexpr unsigned size() {
        return SIZE;
    }
    __device__ static unsigned thread_rank() {
        return thread_block::thread_rank() % SIZE;
    }
    __device__ unsigned meta_group_rank() const {
        return meta_rank_;
    }
    __device__ unsigned meta_group_size() const {
        return meta_size_;
    }

    template <class T>
    __device__ T shfl(T value, int rank, cpu::Site site = cpu::here()) const {
        if (thread_rank() == (unsigned)rank % SIZE)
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
        for (unsigned warp = 1; warp < WARPS; warp++)
            value = combine(value, slots<T>()[warp]);
        sync(site);
        return value;
    }

  private:
    static constexpr unsigned WARPS = SIZE / warpSize, MOST_TILES = 1024 / SIZE;
    unsigned meta_rank_, meta_size_;

    __device__ static unsigned *arrivals() {
        __shared__ unsigned tile_arrivals[MOST_TILES];
        return &tile_arrivals[thread_block::thread_rank() / SIZE];
    }
    template <class T>
    __device__ static T *slots() {
        __shared__ T tile_slots[MOST_TILES][WARPS];
        return tile_slots[thread_block::thread_rank() / SIZE];
    }
};

} // namespace cooperative_groups
