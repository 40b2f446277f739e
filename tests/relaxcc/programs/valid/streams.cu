// Work in one stream runs in order, and the default stream takes turns with the blocking ones.
#include <stdio.h>

enum { STREAMS = 3, CHUNK = 50, N = STREAMS * CHUNK };

__global__ void append(int *values, int digit) {
    values[threadIdx.x] = 10 * values[threadIdx.x] + digit;
}

static void CUDART_CB show(void *value) {
    printf("host function sees %d\n", *(int *)value);
}

static void CUDART_CB callback(cudaStream_t, cudaError_t status, void *value) {
    printf("callback sees %d, %s\n", *(int *)value, cudaGetErrorName(status));
}

int main() {
    int *host, *device;
    cudaMallocHost(&host, N * sizeof(int));
    cudaMalloc(&device, N * sizeof(int));
    cudaStream_t streams[STREAMS];
    for (cudaStream_t &stream : streams)
        cudaStreamCreate(&stream);

    // Each stream has a chunk of its own, and the host fills one while the last is under way.
    const size_t bytes = CHUNK * sizeof(int);
    for (int s = 0; s < STREAMS; s++) {
        const int first = s * CHUNK;
        for (int i = first; i < first + CHUNK; i++)
            host[i] = i;
        cudaMemcpyAsync(device + first, host + first, bytes, cudaMemcpyHostToDevice, streams[s]);
        append<<<1, CHUNK, 0, streams[s]>>>(device + first, s);
        cudaMemcpyAsync(host + first, device + first, bytes, cudaMemcpyDeviceToHost, streams[s]);
    }
    for (int s = 0; s < STREAMS; s++) {
        cudaStreamSynchronize(streams[s]);
        printf("chunk %d ends in %d\n", s, host[(s + 1) * CHUNK - 1]);
    }

    append<<<1, 1, 0, streams[0]>>>(device, 1);
    append<<<1, 1>>>(device, 2);
    append<<<1, 1, 0, streams[1]>>>(device, 3);
    cudaMemcpy(host, device, sizeof(int), cudaMemcpyDeviceToHost);
    printf("around the default stream: %d\n", *host);

    cudaStream_t apart;
    cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking);
    append<<<1, 1, 0, apart>>>(host, 4);
    cudaLaunchHostFunc(apart, show, host);
    append<<<1, 1, 0, apart>>>(host, 5);
    cudaStreamAddCallback(apart, callback, host, 0);
    append<<<1, 1, 0, apart>>>(host, 6);
    while (cudaStreamQuery(apart) == cudaErrorNotReady) {
    }
    printf("after polling: %d\n", *host);

    // Destroying a stream does not cancel its work.
    append<<<1, 1, 0, apart>>>(host, 7);
    cudaStreamDestroy(apart);
    cudaDeviceSynchronize();
    printf("after destroying: %d\n", *host);
    return cudaGetLastError();
}

// prints:
// chunk 0 ends in 490
// chunk 1 ends in 991
// chunk 2 ends in 1492
// around the default stream: 123
// host function sees 1234
// callback sees 12345, cudaSuccess
// after polling: 123456
// after destroying: 1234567
