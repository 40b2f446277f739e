#include "common/harness/formats/safe_file.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/harness/base/fail.h"

static char destination[LONGEST_PATH], temporary[LONGEST_PATH];

void safe_file_remove_temporary(void) {
    if (*temporary)
        unlink(temporary);
    *temporary = '\0';
}

// Why nothing can be put at this path, or NULL.
static const char *obstacle(const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return errno == ENOENT ? NULL : strerror(errno);
    if (stat(path, &status) != 0)
        return "it is a link to nothing";
    if (!S_ISREG(status.st_mode))
        return "it is not an ordinary file";
    return access(path, W_OK) == 0 ? NULL : strerror(errno);
}

// Opens the temporary file, or says why not.
static FILE *open_temporary(const char *path, const char **reason) {
    static bool prepared;
    if (!prepared) {
        atexit(safe_file_remove_temporary);
        signal(SIGXFSZ, SIG_IGN); // a file size limit then fails the write, like a full disk
        prepared = true;
    }

    char folder[PATH_MAX + 1];
    resolve_path(path, destination);
    find_folder(destination, folder);
    snprintf(temporary, sizeof temporary, "%srelax-%ld.tmp", folder, (long)getpid());
    *reason = *folder ? obstacle(path) : "there is no such folder";
    FILE *file = *reason ? NULL : fopen(temporary, "wb");
    struct stat old;
    if (!file && !*reason)
        *reason = strerror(errno);
    if (file && stat(path, &old) == 0)
        chmod(temporary, old.st_mode);
    return file;
}

#define CANNOT_OPEN "cannot write %s: %s; choose another path"

FILE *safe_file_open(const char *path) {
    const char *reason = NULL;
    FILE *file = open_temporary(path, &reason);
    if (!file)
        print_error(CANNOT_OPEN, path, reason);
    return file;
}

const char *safe_file_temporary(void) {
    return temporary;
}

void safe_file_abandon(FILE *file) {
    fclose(file);
    safe_file_remove_temporary();
}

bool safe_file_commit(FILE *file) {
    bool written = !ferror(file) && fflush(file) == 0;
    written = fclose(file) == 0 && written && rename(temporary, destination) == 0;
    if (!written)
        print_error("cannot write %s: %s; free some space or choose another path (any earlier file "
                    "of that name is untouched)",
                    destination, strerror(errno));
    safe_file_remove_temporary();
    return written;
}

void safe_file_try(const char *path) {
    const char *reason = NULL;
    FILE *file = open_temporary(path, &reason);
    if (!file)
        fail(EXIT_SYSTEM, CANNOT_OPEN, path, reason);
    safe_file_abandon(file);
}
