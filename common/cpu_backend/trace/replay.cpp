#include "common/cpu_backend/trace/replay.h"

#include <algorithm>

extern "C" {
#include "common/cpu_backend/trace/recorder.h"
}

using trace::Request;

namespace {

constexpr size_t BANKS = 32, BANK_BYTES = 4;

size_t keep_distinct(uintptr_t *values, size_t count) {
    std::sort(values, values + count);
    return (size_t)(std::unique(values, values + count) - values);
}

// Each bank gives one word in a turn, to all the lanes that want it.
size_t turns_for(const Request &request, unsigned lanes) {
    uintptr_t words[4 * warpSize];
    size_t count = 0, wanted[BANKS] = {};
    for (; lanes; lanes &= lanes - 1)
        for (size_t byte = 0; byte < request.first.bytes; byte += BANK_BYTES)
            words[count++] = (request.addresses[__builtin_ctz(lanes)] + byte) / BANK_BYTES;
    count = keep_distinct(words, count);
    for (size_t n = 0; n < count; n++)
        wanted[words[n] % BANKS]++;
    return *std::max_element(wanted, wanted + BANKS);
}

} // namespace

void trace::replay(Lanes &lanes, void (*count)(const Request &request)) {
    size_t done[warpSize] = {};
    const auto next = [&](int lane) {
        return done[lane] < lanes[lane].size() ? &lanes[lane][done[lane]] : nullptr;
    };
    for (;;) {
        const Event *earliest = nullptr;
        for (int lane = 0; lane < warpSize; lane++)
            if (const Event *event = next(lane); event && (!earliest || event->place < earliest->place))
                earliest = event;
        if (!earliest)
            break;
        Request request = {*earliest, 0, {}};
        for (int lane = 0; lane < warpSize; lane++) {
            const Event *event = next(lane);
            if (event && event->place == request.first.place && event->action == request.first.action &&
                event->is_shared == request.first.is_shared) {
                request.lanes |= 1U << lane;
                request.addresses[lane] = event->address;
                done[lane]++;
            }
        }
        count(request);
    }
    for (std::vector<Event> &events : lanes)
        events.clear();
}

trace::Sectors trace::sectors_of(const Request &request) {
    Sectors sectors = {};
    uintptr_t starts[warpSize];
    size_t count = 0;
    for (unsigned lanes = request.lanes; lanes; lanes &= lanes - 1)
        starts[count++] = request.addresses[__builtin_ctz(lanes)];
    count = keep_distinct(starts, count);
    sectors.bytes = count * request.first.bytes;
    for (size_t n = 0; n < count; n++)
        for (const uintptr_t byte : {starts[n], starts[n] + request.first.bytes - 1})
            if (sectors.count == 0 || sectors.numbers[sectors.count - 1] < byte / SECTOR_BYTES)
                sectors.numbers[sectors.count++] = byte / SECTOR_BYTES;
    return sectors;
}

// The banks hold 128 bytes in all. So doubles go half a warp at a time, and float4s a quarter.
trace::Turns trace::turns_of(const Request &request) {
    const size_t bytes = request.first.bytes;
    const int group = bytes <= BANK_BYTES ? 32 : bytes <= 2 * BANK_BYTES ? 16 : 8;
    Turns turns = {0, 0};
    for (int first = 0; first < warpSize; first += group)
        if (const unsigned lanes = request.lanes & (~0U >> (warpSize - group) << first)) {
            turns.taken += turns_for(request, lanes);
            turns.needed++;
        }
    return turns;
}
