#include "common/relaxcc/check/timeline.h"

#include <algorithm>
#include <deque>

#include "common/relaxcc/runtime/block.h"

using check::now;
using check::Period;
using check::Stamp;

check::Now check::now = {TICK, TICK, 0, 0, 0, false, nullptr};

namespace {

// Past this, older launches keep their place in the order, but not which block did what.
constexpr size_t MOST_RUNS = size_t{1} << 20;

struct Timeline {
    std::deque<Period> periods;
    std::vector<Stamp> settled; // for each queue's last operation
    Stamp host_settled = 0;
    bool host_is_running = false;
    size_t runs = 0, periods_without_runs = 0;
};

Timeline &timeline() {
    static Timeline &the_timeline = *new Timeline;
    return the_timeline;
}

template <class Sequence>
auto first_after(Sequence &sequence, Stamp stamp) {
    return std::upper_bound(sequence.begin(), sequence.end(), stamp,
                            [](Stamp s, const auto &item) { return s < item.start; });
}

// Whether a whole period happens before whoever is running. The host's work precedes its own later
// work, and every operation that it issues afterwards. An operation precedes whoever has waited for
// it, directly or not, which the vector clocks of queue.h record.
bool comes_before(const Period &period) {
    if (!period.name)
        return !now.operation || period.serial < now.operation->serial;
    const cpu::Clock &known = now.operation ? now.operation->after : cpu::host_clock();
    return known.knows(period.queue, period.serial);
}

// The new period is settled up to the start of the oldest period that does not happen before it.
// `settled` comes in as that time for the previous period of the same queue, or of the host. What
// preceded that one precedes this one too, so the search can start there.
void begin_period(Period period, Stamp &settled) {
    std::deque<Period> &periods = timeline().periods;
    const auto from = settled ? first_after(periods, settled - 1) : periods.begin();
    const auto unordered = std::find_if_not(from, periods.end(), comes_before);
    period.start = check::tick();
    now.settled = settled = unordered == periods.end() ? period.start : unordered->start;
    now.period_start = now.run_start = period.start;
    now.barrier = ~Stamp{0}; // what is not a kernel has one thread
    now.blocks_apart = true;
    periods.push_back(std::move(period));
}

} // namespace

size_t Period::block_at(Stamp stamp) const {
    const auto after = first_after(runs, stamp);
    return after == runs.begin() ? UNKNOWN_BLOCK : std::prev(after)->block;
}

void check::begin_operation(const cpu::Operation &operation) {
    const cpu::Launch *launch = operation.task.launch;
    std::vector<Stamp> &settled = timeline().settled;
    settled.resize(std::max(settled.size(), operation.queue + 1));
    now.operation = &operation;
    timeline().host_is_running = false;
    begin_period({0,
                  operation.task.name,
                  operation.queue,
                  operation.serial,
                  launch != nullptr,
                  launch ? launch->grid : dim3(),
                  launch ? launch->block : dim3(),
                  {}},
                 settled[operation.queue]);
}

void check::end_operation() {
    Timeline &line = timeline();
    now.operation = nullptr;
    while (line.runs > MOST_RUNS && line.periods_without_runs + 1 < line.periods.size())
        line.runs -= std::exchange(line.periods[line.periods_without_runs++].runs, {}).size();
}

void check::begin_run(size_t block) {
    now.run_start = tick();
    timeline().periods.back().runs.push_back({now.run_start, block});
    timeline().runs++;
}

void check::begin_host_access() {
    Timeline &line = timeline();
    if (now.operation || (line.host_is_running && line.periods.back().serial == cpu::last_serial()))
        return;
    line.host_is_running = true;
    begin_period({0, nullptr, 0, cpu::last_serial(), false, {}, {}, {}}, line.host_settled);
}

// Drops the oldest periods that the host has waited for, since all that it issues from now on will
// follow them. Work that was issued earlier and is still held back might not, so it prevents this.
void check::forget_what_the_host_knows() {
    Timeline &line = timeline();
    if (now.operation)
        return;
    line.host_is_running = false;
    while (!cpu::is_work_held() && !line.periods.empty() && comes_before(line.periods.front())) {
        line.runs -= line.periods.front().runs.size();
        line.periods.pop_front();
        line.periods_without_runs -= line.periods_without_runs > 0;
    }
}

bool check::is_device_unsettled() {
    return now.operation || !cpu::host_clock().knows(cpu::all_issued());
}

const Period &check::period_at(Stamp stamp) {
    return *std::prev(first_after(timeline().periods, stamp));
}

bool check::is_period_before(Stamp stamp) {
    return comes_before(period_at(stamp));
}

std::string check::spell_maker(Stamp stamp) {
    const Period &period = period_at(stamp);
    if (!period.is_kernel)
        return period.name ? period.name : "the host";
    const size_t block = period.block_at(stamp);
    if (block == UNKNOWN_BLOCK)
        return std::string("a thread of ") + period.name;
    return cpu::spell_thread(period.block, thread_of(stamp), period.grid, block) + " in " +
           period.name;
}

std::string check::running_party() {
    return spell_maker(make_stamp(now.time, cpu::running_rank, Kind::read, 0));
}
