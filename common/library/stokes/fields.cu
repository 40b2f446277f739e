#include "common/library/stokes/fields.cuh"

namespace relax {
namespace {

// The array is one longer than the grid along the axis. Both ends of a periodic line get its face.
__global__ void write_velocities(double *of_faces, const double *x, StokesMatrix m, Shape shape,
                                 int axis, double unit) {
    const int stride = shape.strides[axis], length = shape.cells[axis];
    FOR_EACH (pore, m.pressures) {
        const int cell = m.cells.cell_of[pore];
        const size_t at = cell + (size_t)(cell / stride / length) * stride;
        const int low = m.faces_of[2 * axis][pore], high = m.faces_of[2 * axis + 1][pore];
        if (low != NONE)
            of_faces[at] = unit * unit * x[low];
        if (high != NONE && cell / stride % length == length - 1)
            of_faces[at + stride] = unit * unit * x[high];
    }
}

// The force stands for a pressure that falls steadily, to 0 at the far side.
__global__ void write_pressures(double *of_cells, const double *x, StokesMatrix m, Shape shape,
                                int axis, double unit) {
    FOR_EACH (pore, m.pressures) {
        const int cell = m.cells.cell_of[pore];
        const double cells_to_go =
            shape.cells[axis] - cell / shape.strides[axis] % shape.cells[axis] - 0.5;
        of_cells[cell] = unit * x[m.velocities + pore] + cells_to_go * shape.spacing[axis];
    }
}

} // namespace

void export_flow(const Queue &queue, Arena &scratch, const Shape &shape, const StokesMatrix &m,
                 const double *x, int axis, const relax_flow &flow) {
    const auto write = [&](double *array, size_t count, auto kernel, int along) {
        if (!array)
            return;
        scratch.rewind();
        double *on_device = is_on_device(array) ? array : scratch.take<double>(count);
        fill_bytes(queue, on_device, 0, count);
        if (x)
            launch(queue, m.pressures, kernel, on_device, x, m, shape, along,
                   longest_spacing(shape));
        if (on_device != array)
            copy(queue, array, on_device, count);
        check(cudaStreamSynchronize(queue.stream));
    };
    for (int along = 0; along < shape.axes; along++)
        write(flow.velocity[along], count_of(shape, faces_across(shape, along)), write_velocities,
              along);
    write(flow.pressure, shape.count, write_pressures, axis);
}

} // namespace relax
