// How much of the host's memory this program may use.
#pragma once

typedef struct {
    double bytes;
    const char *set_by; // ends "the host, which ...": as in "has", or "ulimit holds to"
} MemoryLimit;

// The least of what the machine has, what its control groups allow, as in a container or a Slurm
// job, and what ulimit allows. `processes` alike share the first two, and each has the third.
MemoryLimit host_memory_limit(int processes);

// The lowest limit on any group that is listed in a file like /proc/self/cgroup, or above it in the
// tree that is mounted at `root`. Infinite if there is none.
double control_group_limit(const char *listing, const char *root);
