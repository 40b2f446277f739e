// The ways that threads have been seen to take through the code, put in the order in which a warp
// goes through them: lanes that part at a branch meet after it, and go round a loop together.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <vector>

namespace trace {

class Flow {
  public:
    using Node = unsigned;
    static constexpr Node START = 0;

    // Learns the step if it is new.
    Node follow(Node from, uintptr_t place);

    // Lanes with a smaller rank are further behind. Call settle() first.
    unsigned rank_of_step(Node from, Node to) const {
        const Vertex &next = vertices[to];
        return next.rank > vertices[from].rank ? next.rank : next.rank_of_repeat;
    }
    void settle();

  private:
    struct Vertex {
        uintptr_t place;
        std::vector<Node> successors;
        unsigned rank, rank_of_repeat; // the second comes after all of the loop that starts here
        unsigned visit;
    };

    std::vector<Vertex> vertices{1};
    bool is_settled = false;

    // For settle(), which hands out the ranks from the last to the first.
    std::vector<Node> path;
    unsigned visits = 0, next_rank = 0;
    unsigned place_from(Node node);
};

} // namespace trace
