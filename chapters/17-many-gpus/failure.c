// Only rank 0 speaks, until something fails. Then exactly one rank says why, and all of them end.
#include <mpi.h>
#include <unistd.h>

#include "ranks.h"

static const double PATIENCE = 1; // seconds
static MPI_Comm failures;         // apart from the solver's messages

static bool completes(MPI_Request *request, double seconds) {
    int done = 0;
    for (const double end = MPI_Wtime() + seconds; !done && MPI_Wtime() < end; usleep(1000))
        MPI_Test(request, &done, MPI_STATUS_IGNORE);
    return done;
}

// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): nobody may be left to complete these requests
static void tell(int first, int end) {
    for (int rank = first; rank < end; rank++) {
        MPI_Request request;
        MPI_Isend(NULL, 0, MPI_BYTE, rank, 0, failures, &request);
    }
}

// A bad flag fails everywhere, and the ranks can part in good order. If the others do not join us,
// they are waiting for a message that will never come, and must be aborted. The lowest of the ranks
// that failed does that.
static void end_all_ranks(int status, const char *message) {
    MPI_Request everyone, another;
    MPI_Ibarrier(failures, &everyone);
    if (ranks.size == 1 || completes(&everyone, PATIENCE)) {
        MPI_Wait(&everyone, MPI_STATUS_IGNORE);
        fputs(message, message_stream());
        MPI_Finalize();
        exit(status);
    }
    tell(ranks.rank + 1, ranks.size);
    MPI_Irecv(NULL, 0, MPI_BYTE, MPI_ANY_SOURCE, 0, failures, &another);
    if (completes(&another, PATIENCE / 2)) {
        sleep(10);
    } else if (*message) {
        tell(0, ranks.rank);
        fprintf(stderr, "%.*s (on rank %d)\n", (int)strlen(message) - 1, message, ranks.rank);
    }
    MPI_Abort(MPI_COMM_WORLD, status);
}
// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)

void catch_failures(void) {
    MPI_Comm_dup(MPI_COMM_WORLD, &failures);
    FILE *stream = ranks.rank == 0 ? stderr : freopen("/dev/null", "w", stdout);
    divert_messages(stream, end_all_ranks);
}
