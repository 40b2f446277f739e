// No edge of the graph joins the node that writes to the node that reads.
// says: race
__device__ int message, received;

__global__ void produce() {
    message = 42; // here
}

__global__ void consume() {
    received = message; // here
}

static void add_node(cudaGraph_t graph, void (*kernel)()) {
    cudaKernelNodeParams launch = {};
    launch.func = (void *)kernel;
    launch.gridDim = launch.blockDim = dim3(1);
    cudaGraphNode_t node;
    cudaGraphAddKernelNode(&node, graph, NULL, 0, &launch);
}

int main() {
    cudaGraph_t graph;
    cudaGraphCreate(&graph, 0);
    add_node(graph, produce);
    add_node(graph, consume);
    cudaGraphExec_t executable;
    cudaGraphInstantiate(&executable, graph, 0);
    cudaGraphLaunch(executable, 0);
    cudaDeviceSynchronize();
}
