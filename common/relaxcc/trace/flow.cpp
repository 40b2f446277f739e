#include "common/relaxcc/trace/flow.h"

#include <algorithm>
#include <climits>
#include <thread>

using trace::Flow;

namespace {

constexpr unsigned UNVISITED = 0, PLACED = UINT_MAX;

} // namespace

Flow::Node Flow::follow(Node from, uintptr_t place) {
    for (const Node next : vertices[from].successors)
        if (vertices[next].place == place)
            return next;
    const auto is_there = [=](const Vertex &vertex) { return vertex.place == place; };
    const Node next = std::find_if(vertices.begin(), vertices.end(), is_there) - vertices.begin();
    if (next == vertices.size())
        vertices.push_back({place, {}, 0, 0, UNVISITED});
    vertices[from].successors.push_back(next);
    is_settled = false;
    return next;
}

void Flow::settle() {
    if (is_settled)
        return;
    for (Vertex &vertex : vertices)
        vertex.visit = UNVISITED;
    visits = 0;
    next_rank = 2 * vertices.size();
    // The caller may be a kernel's thread, whose stack is too small for a long path.
    std::thread([this] { place_from(START); }).join();
    is_settled = true;
}

// Bourdoncle's weak topological order (1993). The result is the earliest visit that can be reached
// from the node. If that is its own, the node starts a loop, whose inside is then placed afresh.
unsigned Flow::place_from(Node node) {
    Vertex &vertex = vertices[node];
    const size_t depth = path.size();
    path.push_back(node);
    vertex.visit = ++visits;
    unsigned earliest = PLACED;
    for (const Node next : vertex.successors) {
        const unsigned visit = vertices[next].visit;
        earliest = std::min(earliest, visit == UNVISITED ? place_from(next) : visit);
    }
    if (earliest < vertex.visit)
        return earliest;

    for (; path.size() > depth; path.pop_back())
        vertices[path.back()].visit = UNVISITED;
    vertex.visit = PLACED;
    vertex.rank_of_repeat = next_rank--;
    for (const Node next : vertex.successors)
        if (vertices[next].visit == UNVISITED)
            place_from(next);
    vertex.rank = next_rank--;
    return PLACED;
}
