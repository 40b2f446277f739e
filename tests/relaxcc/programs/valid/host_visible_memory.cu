// Memory that both sides can reach: managed, pinned, mapped and registered.
#include <stdio.h>
#include <stdlib.h>

enum { N = 1024, BYTES = N * sizeof(int) };

__managed__ int factor = 2;
__device__ __managed__ int calls;

struct Node {
    Node *next;
    long value;
};

__global__ void scale(int *values) {
    values[threadIdx.x] *= factor;
    if (threadIdx.x == 0)
        calls++;
}

__global__ void sum_list(Node *head) {
    for (const Node *node = head->next; node; node = node->next)
        head->value += node->value;
}

static const char *kind_of(const void *pointer) {
    cudaPointerAttributes attributes;
    cudaPointerGetAttributes(&attributes, pointer);
    switch (attributes.type) {
    case cudaMemoryTypeManaged:
        return "managed";
    case cudaMemoryTypeHost:
        return "host";
    case cudaMemoryTypeDevice:
        return "device";
    default:
        return "unregistered";
    }
}

static void scale_and_show(int *on_host, int *on_device) {
    for (int i = 0; i < N; i++)
        on_host[i] = i;
    scale<<<1, N>>>(on_device);
    cudaDeviceSynchronize();
    printf("%s: %d\n", kind_of(on_host), on_host[N - 1]);
    factor++;
}

int main() {
    int *managed, *pinned, *mapped, *alias;
    cudaMallocManaged(&managed, BYTES);
    scale_and_show(managed, managed);
    cudaFree(managed);

    cudaMallocHost(&pinned, BYTES);
    scale_and_show(pinned, pinned);
    cudaFreeHost(pinned);

    cudaHostAlloc(&mapped, BYTES, cudaHostAllocMapped | cudaHostAllocPortable);
    cudaHostGetDevicePointer(&alias, mapped, 0);
    scale_and_show(mapped, alias);
    cudaFreeHost(mapped);

    int *ordinary = (int *)aligned_alloc(4096, BYTES);
    cudaHostRegister(ordinary, BYTES, cudaHostRegisterMapped);
    cudaHostGetDevicePointer(&alias, ordinary, 0);
    scale_and_show(ordinary, alias);
    cudaHostUnregister(ordinary);
    printf("%s after %d calls\n", kind_of(ordinary), calls);
    free(ordinary);

    Node *head = NULL;
    for (int value = 1; value <= 4; value++) {
        Node *node;
        cudaMallocManaged(&node, sizeof *node);
        *node = {head, value};
        head = node;
    }
    sum_list<<<1, 1>>>(head);
    cudaDeviceSynchronize();
    printf("list: %ld\n", head->value);
    return cudaGetLastError();
}

// prints:
// managed: 2046
// host: 3069
// host: 4092
// host: 5115
// unregistered after 4 calls
// list: 10
