#include "common/harness/formats/inputs.h"

#include <sys/stat.h>

#include "common/harness/base/fail.h"

static struct stat *inputs;
static size_t count;

void note_input(const char *path) {
    struct stat status;
    if (is_input(path) || stat(path, &status) != 0)
        return;
    inputs = reallocate(inputs, count + 1, sizeof *inputs);
    inputs[count++] = status;
}

bool is_input(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    for (size_t n = 0; n < count; n++)
        if (inputs[n].st_dev == status.st_dev && inputs[n].st_ino == status.st_ino)
            return true;
    return false;
}
