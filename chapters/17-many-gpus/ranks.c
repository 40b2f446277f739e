#include "ranks.h"

#include <dlfcn.h>
#include <mpi.h>

Team ranks;

static void sum_over_ranks(double *values, int count) {
    MPI_Allreduce(MPI_IN_PLACE, values, count, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
}

// MPI_MAX on doubles may drop NaN. So we compare their bits, as chapter 09 did.
static double largest_over_ranks(double magnitude) {
    double value = fabs(magnitude);
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT64_T, MPI_MAX, MPI_COMM_WORLD);
    return value;
}

// A scheduler may show each rank only its own GPU, so that they all call theirs number 0.
static int ranks_on_our_device(MPI_Comm node) {
    const DeviceIdentity own = device_identity(ranks.device);
    DeviceIdentity *all = allocate((size_t)ranks.on_host, sizeof own);
    MPI_Allgather(&own, sizeof own, MPI_BYTE, all, sizeof own, MPI_BYTE, node);
    int count = 0;
    for (int place = 0; place < ranks.on_host; place++)
        count += memcmp(&all[place], &own, sizeof own) == 0;
    free(all);
    return count;
}

// The ranks on a node take its GPUs in turn, and share them if there are too few.
static void choose_device(void) {
    MPI_Comm node;
    int place = 0;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &place);
    MPI_Comm_size(node, &ranks.on_host);
    ranks.device = device_count() > 0 ? place % device_count() : 0;
    ranks.on_device = ranks_on_our_device(node);
    MPI_Comm_free(&node);
}

void ranks_start(int *argc, char ***argv) {
    MPI_Init(argc, argv);
    ranks = (Team){.sum = sum_over_ranks, .largest = largest_over_ranks, .write_npy = write_strips};
    MPI_Comm_rank(MPI_COMM_WORLD, &ranks.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks.size);
    choose_device();
    catch_failures();
}

int ranks_finish(int status) {
    const int highest = (int)largest_over_ranks(status);
    MPI_Finalize();
    return highest;
}

// MPI has no standard way to be asked. Some libraries have this function, but their yes may mean
// only that they were built for CUDA, so we believe just their no.
bool goes_direct(const Settings *settings) {
    if (!settings->knobs[CUDA_AWARE_KNOB])
        return false;
    int (*query)(void) = NULL;
    *(void **)&query = dlsym(dlopen(NULL, RTLD_LAZY), "MPIX_Query_cuda_support");
    if (query && !query())
        fail(EXIT_USAGE, "this MPI says that it cannot take device memory; leave out --cuda-aware");
    return true;
}

// All ranks pass a row down while they take one from above, and then the other way. A message to or
// from MPI_PROC_NULL does nothing, so the ends need no code of their own.
void swap_rows(const real *const sent[2], real *const received[2], size_t nx) {
    const int neighbours[2] = {ranks.rank > 0 ? ranks.rank - 1 : MPI_PROC_NULL,
                               ranks.rank + 1 < ranks.size ? ranks.rank + 1 : MPI_PROC_NULL};
    for (int side = 0; side < 2; side++)
        MPI_Sendrecv(sent[side], (int)nx, MPI_DOUBLE, neighbours[side], side, received[!side],
                     (int)nx, MPI_DOUBLE, neighbours[!side], side, MPI_COMM_WORLD,
                     MPI_STATUS_IGNORE);
}

void gather_rows(Field field, const int *first) {
    int *counts = allocate((size_t)ranks.size, sizeof *counts);
    for (int rank = 0; rank < ranks.size; rank++)
        counts[rank] = first[rank + 1] - first[rank];
    MPI_Datatype row;
    MPI_Type_contiguous((int)field.nx, MPI_DOUBLE, &row);
    MPI_Type_commit(&row);
    MPI_Allgatherv(MPI_IN_PLACE, 0, row, field.values, counts, first, row, MPI_COMM_WORLD);
    MPI_Type_free(&row);
    free(counts);
}
