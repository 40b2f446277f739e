// A capture fails if the host waits for the stream meanwhile, or if a fork is never joined.
#include <stdio.h>

__global__ void nothing() {}

int main() {
    cudaStream_t trunk, branch;
    cudaStreamCreate(&trunk);
    cudaStreamCreate(&branch);
    cudaEvent_t forked;
    cudaEventCreate(&forked);
    cudaGraph_t graph;

    cudaStreamBeginCapture(trunk, cudaStreamCaptureModeGlobal);
    nothing<<<1, 1, 0, trunk>>>();
    puts(cudaGetErrorName(cudaStreamSynchronize(trunk)));
    puts(cudaGetErrorName(cudaStreamEndCapture(trunk, &graph)));

    cudaStreamBeginCapture(trunk, cudaStreamCaptureModeGlobal);
    cudaEventRecord(forked, trunk);
    cudaStreamWaitEvent(branch, forked);
    nothing<<<1, 1, 0, branch>>>();
    puts(cudaGetErrorName(cudaStreamEndCapture(trunk, &graph)));
}

// prints:
// cudaErrorStreamCaptureUnsupported
// cudaErrorStreamCaptureInvalidated
// cudaErrorStreamCaptureUnjoined
