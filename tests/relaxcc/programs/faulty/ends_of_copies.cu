// reports: 3
// says: which has 72 left
// says: overlap
// says: freed since it was queued
#include <vector>

int main() {
    char *on_device;
    cudaMalloc(&on_device, 80);
    cudaMemset(on_device, 0, 80);
    cudaMemcpy(malloc(72), on_device, 80, cudaMemcpyDeviceToHost);      // here
    cudaMemcpy(on_device + 8, on_device, 72, cudaMemcpyDeviceToDevice); // here

    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t runnable;
    cudaStreamCreate(&stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    {
        const std::vector<char> brief(80);
        cudaMemcpyAsync(on_device, brief.data(), 80, cudaMemcpyHostToDevice, stream); // here
    }
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&runnable, graph, 0);
    cudaGraphLaunch(runnable, stream);
    cudaDeviceSynchronize();
}
