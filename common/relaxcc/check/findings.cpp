#include "common/relaxcc/check/findings.h"

#include <algorithm>
#include <unordered_set>

#include "common/relaxcc/check/order.h"
#include "common/relaxcc/check/places.h"
#include "common/relaxcc/check/report.h"
#include "common/relaxcc/runtime/memory.h"

using check::Distance;
using check::Kind;
using check::Mention;
using check::Stamp;
using cpu::formatted;

bool check::launch_has_atomics;

namespace {

struct Party {
    unsigned place;
    check::Calls calls;
    Kind kind;
    std::string who;
};

struct Race {
    Party earlier, later;
    std::string memory;
    Distance distance;
    bool after_atomics;
};

struct UnwrittenRead {
    Party reader;
    std::string memory;
    bool is_shared;
};

struct Findings {
    std::vector<Race> races;
    std::vector<UnwrittenRead> unwritten;
    std::vector<std::pair<cpu::Complaint, check::Calls>> complaints;
    std::unordered_set<unsigned> racing_pairs, racing_places, unwritten_places, peeks;
};

Findings &findings() {
    static Findings &all = *new Findings;
    return all;
}

Party party_of(Stamp stamp) {
    const unsigned place = check::place_of(stamp);
    return {place, check::calls_at(place), check::kind_of(stamp), check::spell_maker(stamp)};
}

// The stack adds the callers of the access that is being made, if it is still being made.
Party party_of_mine(Stamp mine) {
    Party party = party_of(mine);
    const check::Calls stack = check::current_calls();
    if (party.calls.size() == 1)
        if (const auto at = std::find(stack.begin(), stack.end(), party.calls[0]);
            at != stack.end())
            party.calls.assign(at, stack.end());
    return party;
}

std::string describe_memory(const void *address) {
    const cpu::Region *region = cpu::region_near(address);
    if (!region)
        return "a copy of device memory";
    if (region->size() <= sizeof(double))
        return describe(*region);
    return formatted("byte %td of %s", (const unsigned char *)address - region->start,
                     describe(*region).c_str());
}

bool writes(const Party &party) {
    return party.kind >= Kind::write;
}

const char *verb(const Party &party) {
    return party.kind == Kind::atomic ? "changes it by an atomic"
           : writes(party)            ? "writes it"
                                      : "reads it";
}

const char *cure_for(const Race &race, bool is_update) {
    const bool both_write = writes(race.earlier) && writes(race.later);
    const bool one_is_atomic = race.earlier.kind == Kind::atomic || race.later.kind == Kind::atomic;
    if (race.distance == Distance::host)
        return "make the host wait first, with cudaDeviceSynchronize() or on the right stream or "
               "event";
    if (race.distance == Distance::streams)
        return "use one stream for both, or order them with cudaEventRecord and "
               "cudaStreamWaitEvent; in a graph, add an edge";
    if (is_update)
        return "updates get lost when threads read, change and write one place; use atomicAdd or "
               "another atomic, or a reduction";
    if (race.distance == Distance::blocks && race.after_atomics && !one_is_atomic)
        return "if an atomic signals that the value is ready, call __threadfence() between the "
               "write and that atomic; otherwise use two launches";
    if (both_write && !one_is_atomic)
        return "give each thread a place of its own, or let just one write, or use an atomic such "
               "as atomicAdd";
    if (race.distance == Distance::blocks)
        return "no barrier spans blocks; write to a second array, or split the work into two "
               "launches";
    if (race.distance == Distance::warps)
        return "put __syncthreads() between the two, where every thread of the block reaches it";
    return "lanes need not run in step, even through volatile; put __syncthreads() between the "
           "two, or __syncwarp() if the value never leaves its warp";
}

bool is_forgiven(const Race &race) {
    const auto peeks = [](const Party &reader, const Party &other) {
        return other.kind == Kind::atomic && findings().peeks.count(reader.place);
    };
    return peeks(race.earlier, race.later) || peeks(race.later, race.earlier);
}

// In `*total += x` the write races with the write, and with the read on the same line.
bool is_update(const Race &race, const std::vector<Race> &all) {
    const auto line = [](const Party &party) { return check::first_line(party.calls); };
    const auto is_among = [&](bool both_write) {
        return std::any_of(all.begin(), all.end(), [&](const Race &other) {
            return (writes(other.earlier) && writes(other.later)) == both_write &&
                   line(other.earlier) == line(race.later) && line(other.later) == line(race.later);
        });
    };
    return is_among(true) && is_among(false);
}

void report_races() {
    std::vector<Race> races = std::exchange(findings().races, {});
    races.erase(std::remove_if(races.begin(), races.end(), is_forgiven), races.end());
    for (const Race &race : races) {
        const auto mention = [](const Party &party, const char *ending) {
            return Mention{check::lines_in(party.calls),
                           formatted("%s %s%s", party.who.c_str(), verb(party), ending)};
        };
        if (check::has_room_for_reports())
            check::report(
                "a race on " + race.memory,
                {mention(race.later, ","), mention(race.earlier, ", and nothing orders the two")},
                cure_for(race, is_update(race, races)));
    }
}

void report_unwritten() {
    for (const auto &[reader, memory, is_shared] : std::exchange(findings().unwritten, {}))
        if (!findings().racing_places.count(reader.place))
            check::report(
                formatted("%s reads %s, which was never written", reader.who.c_str(),
                          memory.c_str()),
                {{check::lines_in(reader.calls), ""}},
                is_shared ? "shared memory is not cleared; have a thread write it, before a barrier"
                          : "new memory is not cleared; fill it, or check the sizes of the copy "
                            "and of the launch that should have");
}

void report_complaints() {
    for (const auto &[complaint, calls] : std::exchange(findings().complaints, {})) {
        const auto at = [](cpu::Site site) {
            return std::vector<cpu::Line>{cpu::line_at(site.file, site.line)};
        };
        std::vector<Mention> mentions = {
            {complaint.site.file ? at(complaint.site) : check::lines_in(calls), ""}};
        if (complaint.other.file)
            mentions.push_back({at(complaint.other), "the others wait here"});
        const size_t split = complaint.text.rfind("; ");
        check::report(complaint.text.substr(0, split), mentions,
                      split == std::string::npos ? "" : complaint.text.substr(split + 2));
    }
}

} // namespace

void check::find_race(Stamp earlier, Stamp mine, const void *address) {
    if (!findings().racing_pairs.insert(place_of(earlier) << PLACE_BITS | place_of(mine)).second)
        return;
    findings().racing_places.insert({place_of(earlier), place_of(mine)});
    findings().races.push_back({party_of(earlier), party_of_mine(mine), describe_memory(address),
                                distance_between(earlier, mine), launch_has_atomics});
}

void check::find_unwritten(Stamp mine, const void *address) {
    if (!findings().unwritten_places.insert(place_of(mine)).second)
        return;
    const cpu::Region *region = cpu::region_near(address);
    findings().unwritten.push_back({party_of_mine(mine), describe_memory(address),
                                    region && region->space == cpu::Space::shared});
}

void check::find_complaint(const cpu::Complaint &complaint) {
    findings().complaints.emplace_back(complaint, current_calls());
}

void check::forgive_peek(unsigned place) {
    findings().peeks.insert(place);
}

void check::report_findings(bool is_final) {
    report_races();
    if (is_final)
        report_unwritten();
    report_complaints();
}
