// reports: 5
// says: part of which was never written
// says: a shuffle from a lane that has exited
// says: uses a local variable
__device__ int results[32];

__global__ void add_to(float *total) {
    *total += 1; // here
}

__global__ void least_of_twenty() {
    if (threadIdx.x >= 20)
        return;
    int least = threadIdx.x + 5;
    for (int distance = 16; distance > 0; distance /= 2)
        least = min(least, __shfl_down_sync(~0U, least, distance)); // here
    if (threadIdx.x == 0)
        results[0] = least;
}

__global__ void sum_without_clearing(int count) {
    float sum;
    for (int n = 0; n < count; n++)
        sum += n; // here
    results[0] = sum > 1;
}

__global__ void branch_on_a_byte(int which) {
    char flags[4];
    flags[0] = 1;
    if (flags[which]) // here
        results[1] = 1;
}

__global__ void index_by_rubbish(bool is_set) {
    int place;
    if (is_set)
        place = 3;
    results[place & 31] = 1; // here
}

int main() {
    float *total;
    cudaMalloc(&total, sizeof(float));
    cudaMemset(total, 0, 1);
    add_to<<<1, 1>>>(total);
    least_of_twenty<<<1, 32>>>();
    sum_without_clearing<<<1, 1>>>(3);
    branch_on_a_byte<<<1, 1>>>(2);
    index_by_rubbish<<<1, 1>>>(false);
    cudaDeviceSynchronize();
}
