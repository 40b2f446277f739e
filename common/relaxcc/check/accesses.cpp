#include "common/relaxcc/check/accesses.h"

#include <dlfcn.h>
#include <unordered_map>

#include "common/relaxcc/check/places.h"
#include "common/relaxcc/runtime/memory.h"

using check::Instruction;
using check::Kind;
using check::Need;
using check::now;
using check::Page;
using check::Shadow;
using check::Stamp;
using cpu::running_block;

Instruction check::instructions[INSTRUCTIONS];
check::Peek check::last_read;

#ifdef __ELF__
extern "C" char __data_start[], _end[];
#endif

namespace {

constexpr size_t WIDEST_ACCESS = 16;

unsigned place_for(const void *instruction) {
    static auto &places = *new std::unordered_map<const void *, unsigned>;
    const auto [entry, is_new] = places.try_emplace(instruction);
    if (is_new)
        entry->second = check::number_place({instruction});
    return entry->second;
}

template <class T>
bool is_in(const T &object, const void *address) {
    return address >= &object && address < &object + 1;
}

// Strings, tables of constants and of virtual functions: a GPU's compiler makes copies of these.
bool is_constant_of_program(const void *address) {
    static auto &pages = *new std::unordered_map<uintptr_t, bool>;
#ifdef __ELF__
    if (address >= __data_start && address < _end)
        return false;
#endif
    const auto [entry, is_new] = pages.try_emplace((uintptr_t)address / check::PAGE);
    if (Dl_info image; is_new)
        entry->second = dladdr(address, &image) != 0;
    return entry->second;
}

bool is_threads_own(const void *address) {
    return (uintptr_t)address - (uintptr_t)cpu::running_fiber().bottom < cpu::STACK_BYTES ||
           is_in(threadIdx, address) || is_in(blockIdx, address) || is_in(blockDim, address) ||
           is_in(gridDim, address) || is_in(cpu::on_device, address);
}

// An access may begin within its region and end beyond it.
std::string describe_fault(const cpu::Region *region, const void *address) {
    return cpu::describe_stray(region && region->holds(address, 1) ? region->end : address);
}

// Null if the access needs no checking. One that a GPU would not survive ends the launch.
Shadow *shadow_for_kernel(const void *address, size_t bytes, Kind kind) {
    if (is_threads_own(address))
        return nullptr;
    const cpu::Region *region = cpu::region_near(address);
    if (!region && is_constant_of_program(address))
        return nullptr;
    if (!region || !region->holds(address, bytes))
        cpu::fault(cudaErrorIllegalAddress, "%s", describe_fault(region, address).c_str());
    if (region->constant && kind >= Kind::write)
        cpu::fault(cudaErrorIllegalAddress, "wrote to %s; only the host can change it",
                   describe(*region).c_str());
    return check::shadow_at(address);
}

Shadow *shadow_for_host(unsigned place, const void *address, size_t bytes) {
    static std::vector<bool> &complained = *new std::vector<bool>(1 << check::PLACE_BITS);
    const cpu::Region *region = cpu::region_near(address);
    const bool on_device = region && region->space == cpu::Space::device;
    if (on_device && !region->name)
        cpu::give_up("the host " + cpu::describe_stray(address));
    if (on_device || (region && !region->holds(address, bytes))) {
        if (!complained[place])
            cpu::complain({on_device ? "the host touched device memory, " + describe(*region) +
                                           "; use cudaMemcpyToSymbol or cudaMemcpyFromSymbol"
                                     : "the host " + describe_fault(region, address)});
        complained[place] = true;
        return nullptr;
    }
    Shadow *shadow = check::shadow_at(address);
    return shadow && shadow->holds(address, bytes) ? shadow : nullptr;
}

void touch(Shadow &shadow, const void *address, size_t bytes, size_t widest, Stamp mine,
           Need need) {
    const Kind kind = check::kind_of(mine);
    bool all_blank = true;
    shadow.for_each_cell(address, bytes, widest,
                         [&](Page &page, size_t n, const void *at, size_t width) {
                             check::Cell &cell = page.cells[n];
                             all_blank &= cell.is_blank();
                             if (kind == Kind::write)
                                 return check::write_cell(page, n, at, width, mine);
                             check::use_cell(page, n, at, mine);
                             if (kind == Kind::atomic && cell.is_blank())
                                 cell.write = mine;
                         });
    if (need == Need::value && all_blank && check::is_poison(address, bytes))
        check::find_unwritten(mine, address);
}

// While the device has nothing under way, most of the host's accesses leave nothing to record.
bool is_of_no_interest(const Shadow &shadow, const void *address, size_t bytes) {
    const size_t offset = (const unsigned char *)address - shadow.start;
    const Page &page = shadow.pages[offset / check::PAGE];
    return bytes <= page.cell_bytes &&
           !page.cells[offset % check::PAGE / page.cell_bytes].is_blank() &&
           (shadow.is_copy || !check::is_device_unsettled());
}

void check_host_access(const void *instruction, const void *address, size_t bytes, Kind kind,
                       Need need) {
    const cpu::Turn turn;
    const unsigned place = place_for(instruction);
    Shadow *shadow = shadow_for_host(place, address, bytes);
    if (!shadow || is_of_no_interest(*shadow, address, bytes))
        return;
    check::begin_host_access();
    touch(*shadow, address, bytes, bytes > WIDEST_ACCESS ? check::PAGE : WIDEST_ACCESS,
          make_stamp(now.time, 0, kind, place), need);
}

struct Gap {
    size_t offset, bytes;
};

// Reads the source of a copy, and returns the parts of it that hold no value.
std::vector<Gap> read_source(const void *from, size_t bytes, Stamp mine) {
    std::vector<Gap> gaps;
    Shadow *source = check::shadow_at(from);
    if (!source || !source->holds(from, bytes))
        return gaps;
    source->for_each_cell(from, bytes, check::PAGE,
                          [&](Page &page, size_t n, const void *at, size_t width) {
                              const size_t offset = (const char *)at - (const char *)from;
                              check::use_cell(page, n, at, mine);
                              if (!page.cells[n].is_blank() || !check::is_poison(at, width))
                                  return;
                              if (gaps.empty() || gaps.back().offset + gaps.back().bytes != offset)
                                  gaps.push_back({offset, 0});
                              gaps.back().bytes += width;
                          });
    return gaps;
}

} // namespace

void check::forget_shadow(const void *start) {
    for (Instruction &instruction : instructions)
        if (instruction.start == (uintptr_t)start)
            instruction = {};
    remove_shadow(start);
}

void check::check_access(const void *address_of_instruction, const void *address, size_t bytes,
                         Kind kind, Need need) {
    if (!running_block)
        return check_host_access(address_of_instruction, address, bytes, kind, need);
    Instruction &instruction = slot_for(address_of_instruction);
    if (instruction.address != address_of_instruction ||
        !instruction.shadow->holds(address, bytes)) {
        Shadow *shadow = shadow_for_kernel(address, bytes, kind);
        if (!shadow)
            return;
        instruction = {address_of_instruction,
                       (uintptr_t)shadow->start,
                       shadow->size,
                       shadow,
                       place_for(address_of_instruction),
                       running_block->shared.near(address) != nullptr};
    }
    touch(*instruction.shadow, address, bytes, WIDEST_ACCESS,
          stamp_access(instruction, address, kind), need);
}

// A copy of what was never written is no fault, but what it makes has no value either.
void check::check_transfer(void *to, const void *from, size_t bytes) {
    const Stamp write = make_stamp(now.time, 0, Kind::write, now.operation->task.place);
    const Stamp read = with_kind(write, Kind::read);
    const std::vector<Gap> gaps = from ? read_source(from, bytes, read) : std::vector<Gap>{};

    Shadow *target = nullptr;
    if (cpu::region_near(to)) {
        target = shadow_at(to);
        touch(*target, to, bytes, PAGE, write, Need::nothing);
    } else if (gaps.empty()) {
        return remove_copies_within(to, bytes);
    } else {
        target = &add_shadow(to, bytes, FILLED, true);
    }
    for (const Gap &gap : gaps)
        target->for_each_cell((char *)to + gap.offset, gap.bytes, PAGE,
                              [&](Page &page, size_t n, const void *, size_t) {
                                  page.cells[n].write = target->is_copy ? 0 : read;
                              });
}
