// The device layer: scans, groups, reductions, arenas and graphs, against plain loops.
#include "common/library/device/graph.cuh"
#include "common/library/device/reduce.cuh"
#include "common/library/device/scan.cuh"
#include "fixture.cuh"

// A tile has 2048 counts, so the last size needs tiles of tiles of tiles.
static void scan_agrees_with_a_loop(Fixture &f) {
    for (const int count : {0, 1, 33, 2047, 2048, 2049, 10000, 2048 * 2048 + 1}) {
        vector<int> counts(count + 1, -1), sums(count + 1, 0);
        for (int i = 0; i < count; i++) {
            counts[i] = i % 7 + i % 11;
            sums[i + 1] = sums[i] + counts[i];
        }
        int *on_device = f.upload(counts);
        exclusive_scan(f.queue, f.arena, on_device, count);
        require(f.download(on_device, count + 1) == sums, "the scan gives the sums and the total");
    }
}

static void groups_list_their_members_in_order(Fixture &f) {
    enum { ITEMS = 5000, GROUPS = 1500 };
    vector<int> group_of(ITEMS), starts = {0}, members;
    for (int i = 0; i < ITEMS; i++)
        group_of[i] = i % 5 == 0 ? -1 : (int)(GROUPS * noise(i));
    for (int group = 0; group < GROUPS; group++) {
        for (int i = 0; i < ITEMS; i++)
            if (group_of[i] == group)
                members.push_back(i);
        starts.push_back((int)members.size());
    }
    const Groups groups = gather_groups(f.queue, f.arena, f.arena, f.arena.take<int>(ITEMS),
                                        f.upload(group_of), ITEMS, GROUPS);
    require(f.download(groups.starts, GROUPS + 1) == starts, "the groups have the right sizes");
    require(f.download(groups.members, members.size()) == members, "they have the right members");
}

__global__ void sum_and_maximum(int count, Reduction reduction) {
    double found[2] = {0, -INFINITY};
    FOR_EACH (i, count) {
        found[0] += i;
        found[1] = fmax(found[1], i - 2.0 * count);
    }
    reduce_for_host<1>(reduction, found);
}

// The sums are whole numbers, so they are exact in any order. The maxima are negative.
static void reductions_follow_each_other(Fixture &f) {
    for (const int count :
         {1, ITEMS_PER_BLOCK + 1, 3 * ITEMS_PER_BLOCK * f.queue.max_blocks + 5, 31}) {
        launch(f.queue, count, sum_and_maximum, count, f.queue.reduction);
        const Totals totals = totals_of(f.queue);
        require(totals.of[0] == 0.5 * count * (count - 1), "the sum is right");
        require(totals.of[1] == -1.0 - count, "the maximum is right");
    }
}

static void a_stage_can_read_the_one_before(Fixture &f) {
    Memory memory = {};
    {
        AlternatingArenas scratch(&memory, 1024);
        int *last = f.upload(vector<int>(1000, 7));
        for (int stage = 0; stage < 10; stage++) {
            int *next = scratch.next_stage().take<int>(1000);
            fill_bytes(f.queue, next, 0, 1000);
            copy(f.queue, next, last, 1000);
            last = next;
        }
        require(f.download(last, 1000) == vector<int>(1000, 7), "the values are passed on");
    }
    require(memory.peak >= 8000 && memory.peak < 12000, "two stages are held at a time");
    require(memory.now == 0, "the arenas free all that they took");
}

__global__ void add_one(int *counter) {
    FOR_EACH (i, 1)
        counter[i]++;
}

static void a_graph_runs_only_when_replayed(Fixture &f) {
    int *counter = f.upload(vector<int>{0});
    Graph graph;
    graph.record(f.queue, [&](const Queue &recorder) { launch(recorder, 1, add_one, counter); });
    require(read(f.queue, counter) == 0, "recording runs nothing");
    graph.replay(f.queue);
    graph.replay(f.queue);
    require(read(f.queue, counter) == 2, "each replay runs the launch");
}

int main() {
    return run_tests({scan_agrees_with_a_loop, groups_list_their_members_in_order,
                      reductions_follow_each_other, a_stage_can_read_the_one_before,
                      a_graph_runs_only_when_replayed});
}
