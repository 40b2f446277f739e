// Events order one stream after another, let the host wait for part of a stream, and time it.
#include <stdio.h>

__global__ void append(int *value, int digit) {
    *value = 10 * *value + digit;
}

static void wait_for(cudaStream_t waiting, cudaStream_t working, cudaEvent_t event) {
    cudaEventRecord(event, working);
    cudaStreamWaitEvent(waiting, event, 0);
}

int main() {
    int *values;
    cudaMallocHost(&values, 2 * sizeof(int));
    values[0] = values[1] = 0;
    int least, greatest;
    cudaDeviceGetStreamPriorityRange(&least, &greatest);
    cudaStream_t first, second, third;
    cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
    cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
    cudaStreamCreateWithPriority(&third, cudaStreamNonBlocking, greatest);
    cudaEvent_t start, stop, handover;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventCreateWithFlags(&handover, cudaEventDisableTiming);

    // A wait is for the record that came before it, so one event serves every handover.
    cudaEventRecord(start, first);
    append<<<1, 1, 0, first>>>(values, 1);
    wait_for(second, first, handover);
    append<<<1, 1, 0, second>>>(values, 2);
    wait_for(third, second, handover); // the third stream passes the order on, and does no work
    wait_for(first, third, handover);
    append<<<1, 1, 0, first>>>(values, 3);
    cudaEventRecord(stop, first);
    append<<<1, 1, 0, first>>>(values + 1, 9);

    cudaEventSynchronize(stop);
    printf("before the event: %d\n", values[0]);
    float milliseconds = -1;
    cudaEventElapsedTime(&milliseconds, start, stop);
    printf("time went forwards: %d\n", milliseconds >= 0);

    cudaEventRecord(stop, first);
    while (cudaEventQuery(stop) == cudaErrorNotReady) {
    }
    printf("after the event: %d\n", values[1]);
    cudaEventDestroy(start);
    cudaEventDestroy(stop);
    cudaEventDestroy(handover);
    return cudaGetLastError();
}

// prints:
// before the event: 123
// time went forwards: 1
// after the event: 9
