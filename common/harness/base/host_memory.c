#include "common/harness/base/host_memory.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

// A group without a limit has the word max there, or no such file.
static double limit_in(const char *root, const char *tree, const char *group, const char *name) {
    char path[3 * PATH_MAX], text[32];
    snprintf(path, sizeof path, "%s%s%s/%s", root, tree, group, name);
    FILE *file = fopen(path, "r");
    if (!file)
        return INFINITY;
    const double bytes = fgets(text, sizeof text, file) ? strtod(text, NULL) : 0;
    fclose(file);
    return bytes > 0 ? bytes : INFINITY;
}

static double lowest_up_from(const char *root, const char *tree, char *group, const char *name) {
    double lowest = limit_in(root, tree, group, name);
    for (char *slash = strrchr(group, '/'); slash; slash = strrchr(group, '/')) {
        *slash = '\0';
        lowest = fmin(lowest, limit_in(root, tree, group, name));
    }
    return lowest;
}

// A line is "0::/group" in version 2 of control groups, and "4:memory:/group" in version 1.
double control_group_limit(const char *listing, const char *root) {
    FILE *file = fopen(listing, "r");
    if (!file)
        return INFINITY;
    double lowest = INFINITY;
    char line[PATH_MAX];
    while (fgets(line, sizeof line, file)) {
        char *rest = NULL, *group = strchr(line, '/');
        group = group ? strtok_r(group, "\n", &rest) : NULL;
        if (group && strncmp(line, "0::", 3) == 0)
            lowest = fmin(lowest, lowest_up_from(root, "", group, "memory.max"));
        else if (group && strstr(line, ":memory:"))
            lowest = fmin(lowest, lowest_up_from(root, "/memory", group, "memory.limit_in_bytes"));
    }
    fclose(file);
    return lowest;
}

static double own_limit(int resource) {
    struct rlimit limit;
    const int failed = getrlimit(resource, &limit);
    return failed || limit.rlim_cur == RLIM_INFINITY ? INFINITY : (double)limit.rlim_cur;
}

static MemoryLimit lower(MemoryLimit a, MemoryLimit b) {
    return b.bytes < a.bytes ? b : a;
}

MemoryLimit host_memory_limit(int processes) {
    const MemoryLimit machine = {(double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE),
                                 "has"};
    const MemoryLimit group = {control_group_limit("/proc/self/cgroup", "/sys/fs/cgroup"),
                               "allows this job or container"};
    const MemoryLimit own = {processes * fmin(own_limit(RLIMIT_AS), own_limit(RLIMIT_DATA)),
                             "ulimit holds to"};
    return lower(lower(machine, group), own);
}
