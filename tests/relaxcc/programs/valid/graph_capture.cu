// A captured graph that forks into a second stream and joins again. Capturing runs nothing.
#include <stdio.h>

__global__ void add(int *sum, const int *term, int times) {
    *sum += *term * times;
}

int main() {
    int *host, *device;
    cudaMallocHost(&host, sizeof(int));
    cudaMalloc(&device, 3 * sizeof(int));
    int *input = device, *left = device + 1, *right = device + 2;
    cudaStream_t trunk, branch;
    cudaStreamCreate(&trunk);
    cudaStreamCreate(&branch);
    cudaEvent_t forked, joined;
    cudaEventCreate(&forked);
    cudaEventCreate(&joined);
    *host = 1;

    cudaStreamBeginCapture(trunk, cudaStreamCaptureModeGlobal);
    cudaMemsetAsync(device, 0, 3 * sizeof(int), trunk);
    cudaMemcpyAsync(input, host, sizeof(int), cudaMemcpyHostToDevice, trunk);
    cudaEventRecord(forked, trunk);
    cudaStreamWaitEvent(branch, forked);
    add<<<1, 1, 0, trunk>>>(left, input, 2);
    add<<<1, 1, 0, branch>>>(right, input, 3);
    cudaStreamCaptureStatus status;
    cudaStreamIsCapturing(branch, &status);
    cudaEventRecord(joined, branch);
    cudaStreamWaitEvent(trunk, joined);
    add<<<1, 1, 0, trunk>>>(left, right, 1);
    cudaMemcpyAsync(host, left, sizeof(int), cudaMemcpyDeviceToHost, trunk);
    cudaGraph_t graph;
    cudaStreamEndCapture(trunk, &graph);

    size_t nodes;
    cudaGraphGetNodes(graph, NULL, &nodes);
    cudaDeviceSynchronize();
    printf("the branch was captured: %d\n", status == cudaStreamCaptureStatusActive);
    printf("%zu nodes, and still %d\n", nodes, *host);

    cudaGraphExec_t executable;
    cudaGraphInstantiate(&executable, graph, NULL, NULL, 0);
    cudaGraphDestroy(graph);
    for (int i = 0; i < 3; i++)
        cudaGraphLaunch(executable, trunk);
    cudaStreamSynchronize(trunk);
    printf("three launches: %d\n", *host);
    cudaGraphExecDestroy(executable);
    return cudaGetLastError();
}

// prints:
// the branch was captured: 1
// 6 nodes, and still 1
// three launches: 125
