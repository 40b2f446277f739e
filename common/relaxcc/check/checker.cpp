#include "common/relaxcc/check/checker.h"

#include <cstdio>
#include <cstdlib>
#include <set>

#include "common/relaxcc/check/accesses.h"
#include "common/relaxcc/check/report.h"
#include "common/relaxcc/runtime/memory.h"
#include "common/relaxcc/runtime/watcher.h"

using namespace check;
using cpu::Region;
using cpu::running_block;

namespace {

constexpr int EXIT_FAULTS_FOUND = 1;

struct Checker final : cpu::Watcher {
    std::set<std::pair<const char *, int>> skipped_barriers;

    bool is_strict() const override {
        return true;
    }

    bool takes(const cpu::Complaint &complaint) override {
        find_complaint(complaint);
        if (!now.operation)
            report_findings(!cpu::is_work_held());
        return true;
    }

    int calling_place() override {
        return (int)number_place(current_calls());
    }

    int faults_found() override {
        report_findings(!cpu::is_work_held());
        return reported_faults();
    }

    void exiting() override {
        const cpu::Turn turn;
        cpu::run_held_work();
        report_findings(true);
        if (reported_faults() == 0)
            return;
        report_total();
        fflush(nullptr);
        _Exit(EXIT_FAULTS_FOUND);
    }

    void added(const Region &region) override {
        const bool is_new =
            region.origin == Region::Origin::allocated || region.space == cpu::Space::shared;
        add_shadow(region.start, region.size(), is_new ? BLANK : FILLED, false);
    }

    void removed(const Region &region) override {
        judge_doubtful_stores();
        forget_shadow(region.start);
    }

    void recycled(const void *start, size_t bytes) override {
        judge_doubtful_stores();
        if (Shadow *shadow = shadow_at(start))
            shadow->clear(start, bytes);
    }

    void began(const cpu::Operation &operation) override {
        begin_operation(operation);
        launch_has_atomics = false;
    }

    void ended(const cpu::Operation &) override {
        forget_fences();
        end_operation();
    }

    void host_waited() override {
        report_findings(!cpu::is_work_held());
        forget_what_the_host_knows();
    }

    void copied(void *to, const void *from, size_t bytes) override {
        check_transfer(to, from, bytes);
    }

    void filled(void *to, size_t bytes) override {
        check_transfer(to, nullptr, bytes);
    }

    void block_began() override {
        enter_block(false);
    }

    void block_resumed() override {
        enter_block(true);
    }

    void block_paused() override {
        if (has_doubtful_stores)
            judge_doubtful_stores();
    }

    void barrier_passed(cpu::Site site) override {
        if (running_block->votes.yes + running_block->votes.no < running_block->size)
            look_for_skipping(site);
        share_fences_in_block();
        pass_barrier();
    }

    void lanes_met(int warp, unsigned lanes, bool all_that_live) override {
        share_fences_in_warp(warp, lanes);
        meet_lanes(warp, lanes, all_that_live);
    }

    void fenced(cpu::Scope scope) override {
        pass_fence(scope);
    }

    void grid_barrier_passed() override {
        pass_grid_barrier();
    }

    // A thread may return early, so long as it takes no part in the work on shared memory.
    void look_for_skipping(cpu::Site site) {
        for (int t = 0; t < running_block->size; t++)
            if (!cpu::has_lane(running_block->warps[t / warpSize].live, t) &&
                has_touched_shared(t) && skipped_barriers.emplace(site.file, site.line).second)
                find_complaint(
                    {cpu::formatted(
                         "in %s, %s uses shared memory but never reaches this barrier; take "
                         "__syncthreads() out of the branch or loop that only some threads enter",
                         running_block->launch->kernel->name,
                         cpu::spell_thread(blockDim, t, gridDim, running_block->rank).c_str()),
                     site});
    }
};

} // namespace

void check::start_checker() {
    cpu::watcher = new Checker;
    cpu::absent_lanes_spoilt = true;
    atexit([] { cpu::watcher->exiting(); });
}
