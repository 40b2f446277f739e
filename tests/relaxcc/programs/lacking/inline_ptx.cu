// A kernel with a line of the GPU's assembly language.
// says: inline PTX
__global__ void find_lane(unsigned *lanes) {
    unsigned lane;
    asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane));
    lanes[threadIdx.x] = lane;
}

int main() {
    find_lane<<<1, 32>>>(NULL);
}
