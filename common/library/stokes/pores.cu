// The device finds the pieces within the box. Few of those reach its sides, so the host sees to how
// they join there.
#include "common/library/stokes/pores.cuh"

#include <array>
#include <map>
#include <set>

#include "common/library/device/scan.cuh"
#include "common/library/matrix/components.cuh"

namespace relax {
namespace {

// A network with a node for every cell, and a link between each two pores that share a face.
struct Voxels {
    int count;
    Shape shape;
    const unsigned char *is_pore;

    template <typename Visit>
    __device__ __forceinline__ void for_each_link(int cell, Visit visit) const {
        if (!is_pore[cell])
            return;
#pragma unroll
        for (int axis = 0; axis < 3; axis++) { // find_roots() needs only those to lower nodes
            const int stride = shape.strides[axis];
            if (axis < shape.axes && cell / stride % shape.cells[axis] > 0 &&
                is_pore[cell - stride])
                visit(cell - stride, 1.0);
        }
    }
};

// The pieces at the two ends of a line of cells, or NONE for solid.
struct Ends {
    int low, high;
};

__global__ void find_ends(Ends *ends, int lines, int axis, Voxels voxels, const int *roots) {
    const int stride = voxels.shape.strides[axis], length = voxels.shape.cells[axis];
    FOR_EACH (line, lines) {
        const int low = line / stride * stride * length + line % stride;
        const int high = low + (length - 1) * stride;
        ends[line] = {.low = voxels.is_pore[low] ? roots[low] : NONE,
                      .high = voxels.is_pore[high] ? roots[high] : NONE};
    }
}

// Each pair of ends, once.
std::set<std::pair<int, int>> ends_along(const Queue &queue, Arena &scratch, int axis,
                                         const Voxels &voxels, const int *roots) {
    const int lines = voxels.count / voxels.shape.cells[axis];
    Ends *on_device = scratch.take<Ends>(lines);
    std::vector<Ends> ends(lines);
    launch(queue, lines, find_ends, on_device, lines, axis, voxels, roots);
    read_bytes(queue.stream, ends.data(), on_device, lines * sizeof(Ends));
    std::set<std::pair<int, int>> distinct;
    for (const Ends &line : ends)
        distinct.insert({line.low, line.high});
    return distinct;
}

struct Choice {
    std::vector<int> roots, one_of_each; // of the pieces within the box, and of the joined pieces
    int ways;
};

Choice pieces_that_cross(const std::set<std::pair<int, int>> &ends, int axis) {
    std::set<int> at_inlet, at_both;
    for (const auto &[low, high] : ends)
        at_inlet.insert(low);
    for (const auto &[low, high] : ends)
        if (high != NONE && at_inlet.count(high))
            at_both.insert(high);
    return {.roots = {at_both.begin(), at_both.end()}, .ways = at_both.empty() ? 0 : 1 << axis};
}

// A way from one piece into another, in the next copy of the box along an axis or in the one
// before.
struct Passage {
    int to, axis, step;
};

// We walk from piece to piece, and note which copy of the box we first meet each in. If we meet one
// again in another copy, the path goes on for ever, along each axis on which the two differ.
Choice pieces_that_wind(const std::map<int, std::vector<Passage>> &passages, int wanted) {
    Choice choice = {};
    std::map<int, std::array<int, 3>> copy_of;
    for (const auto &[start, unused] : passages) {
        if (!copy_of.insert({start, {}}).second)
            continue;
        std::vector<int> joined = {start};
        int ways = 0;
        for (size_t n = 0; n < joined.size(); n++)
            for (const Passage &passage : passages.at(joined[n])) {
                std::array<int, 3> copy = copy_of[joined[n]];
                copy[passage.axis] += passage.step;
                if (copy_of.insert({passage.to, copy}).second)
                    joined.push_back(passage.to);
                for (int axis = 0; axis < 3; axis++)
                    ways |= (copy_of[passage.to][axis] != copy[axis]) << axis;
            }
        if (ways & wanted) {
            choice.roots.insert(choice.roots.end(), joined.begin(), joined.end());
            choice.one_of_each.push_back(start);
            choice.ways |= ways & wanted;
        }
    }
    return choice;
}

Choice choose_pieces(const Queue &queue, Arena &scratch, const Voxels &voxels, const int *roots,
                     int open_axis, int wanted) {
    if (open_axis != NONE)
        return pieces_that_cross(ends_along(queue, scratch, open_axis, voxels, roots), open_axis);
    std::map<int, std::vector<Passage>> passages;
    for (int axis = 0; axis < voxels.shape.axes; axis++)
        for (const auto &[low, high] : ends_along(queue, scratch, axis, voxels, roots))
            if (low != NONE && high != NONE) {
                passages[high].push_back({.to = low, .axis = axis, .step = 1});
                passages[low].push_back({.to = high, .axis = axis, .step = -1});
            }
    return pieces_that_wind(passages, wanted);
}

int *list_on_device(const Queue &queue, Arena &home, const std::vector<int> &list) {
    int *on_device = home.take<int>(list.size());
    if (!list.empty())
        copy(queue, on_device, list.data(), list.size());
    check(cudaStreamSynchronize(queue.stream));
    return on_device;
}

__global__ void mark_roots(unsigned char *is_chosen, const int *chosen, int count) {
    FOR_EACH (n, count)
        is_chosen[chosen[n]] = true;
}

// Replaces each cell's root with a mark, and counts all the pores.
__global__ void mark_pores(int *roots, const unsigned char *is_chosen, Voxels voxels,
                           Reduction reduction) {
    double pores[1] = {};
    FOR_EACH (cell, voxels.count) {
        roots[cell] = is_chosen[roots[cell]];
        pores[0] += voxels.is_pore[cell] != 0;
    }
    reduce_for_host<1>(reduction, pores);
}

} // namespace

Pores find_pores(const Queue &queue, Arena &home, Arena &scratch, const Shape &shape,
                 const relax_sample &sample, int wanted) {
    Voxels voxels = {.count = shape.count, .shape = shape, .is_pore = sample.pores};
    if (!is_on_device(sample.pores)) {
        unsigned char *own = scratch.take<unsigned char>(shape.count);
        copy(queue, own, sample.pores, shape.count);
        voxels.is_pore = own;
    }
    Pores pores = {.shape = shape,
                   .sides = sample.sides,
                   .open_axis = sample.sides == RELAX_ALL_PERIODIC ? NONE : __builtin_ctz(wanted),
                   .numbers = home.take<int>((size_t)shape.count + 1)};
    int *roots = pores.numbers; // until they are marks
    find_roots(queue, roots, voxels);
    const Choice choice = choose_pieces(queue, scratch, voxels, roots, pores.open_axis, wanted);
    pores.ways = choice.ways;
    pores.pieces = (int)choice.one_of_each.size();
    pores.cell_of_piece = list_on_device(queue, home, choice.one_of_each);

    unsigned char *is_chosen = scratch.take<unsigned char>(shape.count);
    fill_bytes(queue, is_chosen, 0, shape.count);
    launch(queue, choice.roots.size(), mark_roots, is_chosen,
           list_on_device(queue, scratch, choice.roots), (int)choice.roots.size());
    launch(queue, shape.count, mark_pores, roots, is_chosen, voxels, queue.reduction);
    pores.all = (int)totals_of(queue).of[0];
    exclusive_scan(queue, scratch, pores.numbers, shape.count);
    pores.count = read(queue, &pores.numbers[shape.count]);
    return pores;
}

} // namespace relax
