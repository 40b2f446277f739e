#include "common/formats/safe_file.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/fail.h"

static char destination[PATH_MAX], temporary[PATH_MAX + 32];

static void remove_temporary(void) {
    if (*temporary)
        remove(temporary);
    *temporary = '\0';
}

static void refuse(const char *path, const char *reason) {
    fail(EXIT_SYSTEM, "cannot write %s: %s; choose another path", path, reason);
}

FILE *safe_file_open(const char *path) {
    static bool prepared;
    if (!prepared) {
        atexit(remove_temporary);
        signal(SIGXFSZ, SIG_IGN); // a file size limit then fails the write, like a full disk
        prepared = true;
    }

    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        refuse(path, "it is not an ordinary file");
    if (exists && access(path, W_OK) != 0)
        refuse(path, strerror(errno));
    if (!realpath(path, destination)) // write through a symbolic link, not over it
        snprintf(destination, sizeof destination, "%s", path);

    snprintf(temporary, sizeof temporary, "%s.%ld.tmp", destination, (long)getpid());
    FILE *file = fopen(temporary, "wb");
    if (!file)
        refuse(path, strerror(errno));
    if (exists)
        chmod(temporary, old.st_mode);
    return file;
}

bool safe_file_commit(FILE *file) {
    bool written = !ferror(file) && fflush(file) == 0;
    written = fclose(file) == 0 && written && rename(temporary, destination) == 0;
    if (!written)
        print_error("cannot write %s: %s; free some space or choose another path (any earlier file "
                    "of that name is untouched)",
                    destination, strerror(errno));
    remove_temporary();
    return written;
}

void safe_file_try(const char *path) {
    fclose(safe_file_open(path));
    remove_temporary();
}
