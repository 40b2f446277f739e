// A graph built node by node: clear, two kernels side by side, copy back, and print.
#include <stdio.h>

__global__ void add(int *sum, int term) {
    atomicAdd(sum, term);
}

static void CUDART_CB show(void *data) {
    const int *sums = (const int *)data;
    printf("%d %d\n", sums[0], sums[1]);
}

int main() {
    int *host, *sums;
    cudaMallocHost(&host, 2 * sizeof(int));
    cudaMalloc(&sums, 2 * sizeof(int));
    cudaGraph_t graph;
    cudaGraphCreate(&graph, 0);
    cudaGraphNode_t cleared, added[2], joined, copied, shown;

    cudaMemsetParams clear = {};
    clear.dst = sums;
    clear.elementSize = sizeof(int);
    clear.width = 2;
    clear.height = 1;
    cudaGraphAddMemsetNode(&cleared, graph, NULL, 0, &clear);

    // A node copies its arguments when it is added, so the variables may be used again.
    int *sum, term;
    void *arguments[] = {&sum, &term};
    cudaKernelNodeParams launch = {};
    launch.func = (void *)add;
    launch.gridDim = dim3(2);
    launch.blockDim = dim3(10);
    launch.kernelParams = arguments;
    for (int i = 0; i < 2; i++) {
        sum = sums + i;
        term = i + 1;
        cudaGraphAddKernelNode(&added[i], graph, &cleared, 1, &launch);
    }

    cudaGraphAddEmptyNode(&joined, graph, added, 2);
    cudaGraphAddMemcpyNode1D(&copied, graph, &joined, 1, host, sums, 2 * sizeof(int),
                             cudaMemcpyDeviceToHost);
    const cudaHostNodeParams call = {show, host};
    cudaGraphAddHostNode(&shown, graph, &copied, 1, &call);

    cudaGraphExec_t executable;
    cudaGraphInstantiate(&executable, graph, 0);
    cudaGraphLaunch(executable, 0);
    cudaDeviceSynchronize();

    term = 5;
    cudaGraphExecKernelNodeSetParams(executable, added[1], &launch);
    cudaGraphLaunch(executable, 0);
    cudaDeviceSynchronize();
    cudaGraphExecDestroy(executable);
    cudaGraphDestroy(graph);
    return cudaGetLastError();
}

// prints:
// 20 40
// 20 100
