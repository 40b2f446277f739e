#include "common/relaxcc/include/relaxcc/control.h"

#include "common/relaxcc/runtime/errors.h"
#include "common/relaxcc/runtime/launch.h"
#include "common/relaxcc/runtime/watcher.h"

void cpu::reverse_threads(bool reversed) {
    const Turn turn;
    cudaDeviceSynchronize();
    threads_reversed = reversed;
}

void cpu::spoil_absent_lanes() {
    absent_lanes_spoilt = true;
}

int cpu::faults_found() {
    const Turn turn;
    return watcher ? watcher->faults_found() : 0;
}
