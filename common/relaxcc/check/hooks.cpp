// What the instrumented program calls: at each access, each atomic and each bad index.
#include "common/relaxcc/watch/hooks.h"

#include "common/relaxcc/check/accesses.h"
#include "common/relaxcc/check/checker.h"
#include "common/relaxcc/include/relaxcc/atomics.h"

using namespace check;
using cpu::running_block;

namespace {

// A flag is written by an atomic, or through a volatile pointer after a fence.
void check_signal(const void *instruction, const void *flag, size_t bytes, Need need) {
    if (has_doubtful_stores)
        judge_doubtful_stores();
    acquire(flag);
    check_access(instruction, flag, bytes, Kind::atomic, need);
    release(flag);
}

} // namespace

static void cpu::start_watching() {
    start_checker();
}

template <cpu::Touch TOUCH>
static void cpu::on_range(const void *instruction, const void *address, size_t bytes) {
    if (bytes == 0 || (!running_block && !may_have_shadow(address)))
        return;
    if (TOUCH == Touch::volatile_store && running_block && has_fenced())
        return check_signal(instruction, address, bytes, Need::nothing);
    if (TOUCH == Touch::store || TOUCH == Touch::volatile_store) {
        if (running_block && has_doubtful_stores)
            judge_doubtful_stores();
        return check_access(instruction, address, bytes, Kind::write, Need::nothing);
    }
    if (TOUCH == Touch::volatile_load && running_block)
        acquire(address);
    check_access(instruction, address, bytes,
                 TOUCH == Touch::volatile_load ? Kind::watch : Kind::read,
                 TOUCH == Touch::copy_from ? Need::nothing : Need::value);
}

// The common case is a kernel's plain access to just one cell.
template <cpu::Touch TOUCH, size_t BYTES>
static inline __attribute__((always_inline)) void cpu::on_access(const void *place,
                                                                 const void *address) {
    if (!running_block) {
        if (may_have_shadow(address))
            on_range<TOUCH>(place, address, BYTES);
        return;
    }
    const Instruction &instruction = slot_for(place);
    const size_t offset = (uintptr_t)address - instruction.start;
    if ((TOUCH != Touch::load && TOUCH != Touch::store) || instruction.address != place ||
        offset >= (instruction.size & -BYTES) || offset % BYTES != 0)
        return on_range<TOUCH>(place, address, BYTES);

    Page &page = instruction.shadow->pages[offset / PAGE];
    const size_t index = offset % PAGE / BYTES;
    if (page.cell_bytes != BYTES ||
        (TOUCH == Touch::load ? page.cells[index].is_blank() : has_doubtful_stores))
        return on_range<TOUCH>(place, address, BYTES);

    if (TOUCH == Touch::load)
        use_cell(page, index, address, stamp_access(instruction, address, Kind::read));
    else
        write_cell(page, index, address, BYTES, stamp_access(instruction, address, Kind::write));
}

void cpu::watch_atomic(const void *address, size_t bytes, Atomic kind) {
    if (!running_block)
        return;
    launch_has_atomics = true;
    if (kind != Atomic::update && last_read.address == address &&
        last_read.stamp >= now.run_start && thread_of(last_read.stamp) == (unsigned)running_rank)
        forgive_peek(place_of(last_read.stamp));
    check_signal(__builtin_return_address(0), address, bytes,
                 kind == Atomic::exchange ? Need::nothing : Need::value);
}

// How -fsanitize=bounds describes an index.
struct BadIndex {
    struct Type {
        uint16_t kind, signed_and_width;
        char name[1];
    };

    const char *file;
    unsigned line, column;
    const Type *array, *index;
};

extern "C" void __ubsan_handle_out_of_bounds(BadIndex *bad, uintptr_t value) {
    // Bit 0 says that the index is signed, and the rest is log2 of its width in bits. The shifts
    // below extend its sign.
    const unsigned form = bad->index->signed_and_width;
    const int unused_bits = form & 1 ? std::max(0, 64 - (1 << (form >> 1))) : 0;
    const cpu::Site site = {bad->file, (int)bad->line};
    const std::string text = cpu::formatted(
        "went out of bounds, with index %lld in an array of type %s; check the index, its guard "
        "and the size",
        (long long)(value << unused_bits) >> unused_bits, bad->array->name);
    if (running_block) {
        cpu::fail_launch(cudaErrorIllegalAddress, {text, site});
        cpu::abandon_thread();
    }
    const cpu::Turn turn;
    if (std::exchange(bad->column, ~0U) != ~0U) // so that it is reported once
        cpu::complain({"the host " + text, site});
}
