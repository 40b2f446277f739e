// One .npy file, into which every rank writes its own rows.
#include <mpi.h>

#include "common/harness/formats/npy.h"
#include "common/harness/formats/safe_file.h"
#include "ranks.h"

// The first and last ranks write the edge rows too. MPI's own files would do, but they mistake a
// colon in a path for a file system's name, and some cannot take a long one.
static bool write_rows(const char *path, size_t header_bytes, Field strip, size_t ny) {
    const size_t skipped = ranks.rank > 0;
    const size_t first = first_owned_row(ny, ranks.rank, ranks.size) - 1 + skipped;
    const size_t count = strip.ny - skipped - (ranks.rank + 1 < ranks.size);
    const size_t row_bytes = strip.nx * sizeof(real);
    FILE *file = fopen(path, "r+b");
    if (!file)
        return false;
    const bool written = fseeko(file, (off_t)(header_bytes + first * row_bytes), SEEK_SET) == 0 &&
                         fwrite(&AT(strip, skipped, 0), row_bytes, count, file) == count;
    return fclose(file) == 0 && written;
}

// Rank 0 starts the file under a temporary name, and puts it in place once all have finished.
bool write_strips(const char *path, Field strip, size_t ny) {
    struct {
        size_t header_bytes;
        char path[LONGEST_PATH];
    } temporary = {0, ""};
    FILE *header = ranks.rank == 0 ? safe_file_open(path) : NULL;
    if (header) {
        temporary.header_bytes = write_npy_header(header, (Size){strip.nx, ny, 0});
        fflush(header);
        snprintf(temporary.path, sizeof temporary.path, "%s", safe_file_temporary());
    }
    MPI_Bcast(&temporary, sizeof temporary, MPI_BYTE, 0, MPI_COMM_WORLD);
    if (!*temporary.path)
        return false;

    if (ranks.largest(!write_rows(temporary.path, temporary.header_bytes, strip, ny)) == 0)
        return !header || safe_file_commit(header);
    print_error("cannot write %s: not every rank could write its rows; free some space, or choose "
                "a folder that "
                "all the nodes share (any earlier file of that name is untouched)",
                path);
    if (header)
        safe_file_abandon(header);
    return false;
}
