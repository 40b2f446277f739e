// The library's products against cuSPARSE's, on the two finest levels of `islands` at 256^3. It
// uses the library's private headers, to get at those. Prints seconds, as JSON.
#include <cusparse.h>

#include "common/library/diffusion/system.cuh"

extern "C" {
#include "common/harness/base/fail.h"
#include "common/harness/device/device.h"
#include "common/harness/problems/materials.h"
}

using namespace relax;

namespace {

// Long enough for the finest level, and so for any.
struct Vectors {
    double *x, *theirs, *ours;
};

void check_sparse(cusparseStatus_t status) {
    if (status != CUSPARSE_STATUS_SUCCESS)
        fail(EXIT_SYSTEM, "cuSPARSE: %s", cusparseGetErrorString(status));
}

template <typename Work>
double seconds_for(Work work) {
    return device_seconds_for([](const void *context) { (*(const Work *)context)(); }, &work);
}

template <typename Network>
__global__ void multiply(double *y, Stored<double> x, Network net) {
    for_each_product(net, x, [&](int i, double, double outflow) { y[i] = outflow; });
}

template <typename Network>
__global__ void count_entries(int *counts, Network net) {
    FOR_EACH (i, net.count) {
        counts[i] = 1;
        net.for_each_link(i, [&](int, double conductance) { counts[i] += conductance > 0; });
    }
}

template <typename Network>
__global__ void write_entries(int *columns, double *values, double *x, const int *starts,
                              Network net) {
    FOR_EACH (i, net.count) {
        int at = starts[i];
        x[i] = sin((double)i);
        columns[at] = i, values[at++] = diagonal_of(net, i);
        net.for_each_link(i, [&](int j, double conductance) {
            if (conductance > 0)
                columns[at] = j, values[at++] = -conductance;
        });
    }
}

// Fills x, and leaves cuSPARSE's product in `theirs`.
template <typename Network>
double time_cusparse(System &s, const Vectors &v, const Network &net) {
    const int n = net.count;
    int *starts = s.kept.take<int>(n + 1);
    launch(s.queue, n, count_entries<Network>, starts, net);
    exclusive_scan(s.queue, s.kept, starts, n);
    const int entries = read(s.queue, &starts[n]);
    int *columns = s.kept.take<int>(entries);
    double *values = s.kept.take<double>(entries);
    launch(s.queue, n, write_entries<Network>, columns, values, v.x, starts, net);

    cusparseHandle_t handle = NULL;
    cusparseSpMatDescr_t matrix = NULL;
    cusparseDnVecDescr_t x = NULL, y = NULL;
    check_sparse(cusparseCreate(&handle));
    check_sparse(cusparseCreateCsr(&matrix, n, n, entries, starts, columns, values,
                                   CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO,
                                   CUDA_R_64F));
    check_sparse(cusparseCreateDnVec(&x, n, v.x, CUDA_R_64F));
    check_sparse(cusparseCreateDnVec(&y, n, v.theirs, CUDA_R_64F));
    const double one = 1, zero = 0;
    const auto call = [&](auto routine, auto last) {
        check_sparse(routine(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, x, &zero, y,
                             CUDA_R_64F, CUSPARSE_SPMV_ALG_DEFAULT, last));
    };
    size_t bytes = 0;
    call(cusparseSpMV_bufferSize, &bytes);
    void *buffer = s.kept.take<char>(bytes + 1);
    call(cusparseSpMV_preprocess, buffer);
    return seconds_for([&] { call(cusparseSpMV, buffer); });
}

__global__ void find_difference(const double *a, const double *b, int count, Reduction reduction) {
    double squares[2] = {};
    FOR_EACH (i, count)
        squares[0] += (a[i] - b[i]) * (a[i] - b[i]), squares[1] += a[i] * a[i];
    reduce_for_host<2>(reduction, squares);
}

template <typename Network>
void print_ours(const char *name, const System &s, const Vectors &v, const Network &net,
                double tolerance) {
    const double seconds = seconds_for([&] {
        launch(s.queue, threads_for(net), multiply<Network>, v.ours, Stored<double>{v.x}, net);
    });
    launch(s.queue, net.count, find_difference, v.theirs, v.ours, net.count, s.queue.reduction);
    const Totals squares = totals_of(s.queue);
    if (!(sqrt(squares.of[0] / squares.of[1]) <= tolerance))
        fail(EXIT_WRONG, "the product '%s' differs from cuSPARSE's", name);
    printf(", \"%s\": %g", name, seconds);
}

} // namespace

int main(void) {
    device_open(0);
    const Arguments none = {};
    const Problem problem = problem_create(&materials, {256, 256, 256}, 1, &none);
    relax_problem grid = {{problem.nx, problem.ny, problem.nz}, {}, {RELAX_FIXED, RELAX_FIXED}};
    grid.conductivity = conductivity_of(&problem).values;
    try {
        std::unique_ptr<System> earlier;
        System s({}, grid, earlier);
        const Vectors v = {.x = s.x, .theirs = s.b, .ours = s.staging};
        const Csr &coarse = s.hierarchy.levels[1].net;
        printf("{\"fine\": {\"cuSPARSE\": %g", time_cusparse(s, v, s.grid.net));
        print_ours("stencil", s, v, s.grid.net, 1e-14);
        print_ours("stencil in bfloat16", s, v, s.hierarchy.finest, 4e-3);
        printf("}, \"coarse\": {\"cuSPARSE\": %g", time_cusparse(s, v, coarse));
        print_ours("1 lane a row", s, v, VectorCsr<1>{coarse}, 1e-14);
        print_ours("2 lanes a row", s, v, VectorCsr<2>{coarse}, 1e-14);
        print_ours("4 lanes a row", s, v, VectorCsr<4>{coarse}, 1e-14);
        print_ours("8 lanes a row", s, v, VectorCsr<8>{coarse}, 1e-14);
        print_ours("16 lanes a row", s, v, VectorCsr<16>{coarse}, 1e-14);
        printf("}}\n");
    } catch (const Failure &failure) {
        fail(EXIT_SYSTEM, "%s", failure.message);
    }
    return EXIT_SOLVED;
}
