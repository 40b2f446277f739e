// One block copies a whole struct while another changes a member of it.
// says: race
struct Body {
    double position[3], velocity[3], mass;
};

__global__ void copy_and_change(Body *bodies) {
    if (blockIdx.x == 0)
        bodies[1] = bodies[0]; // here
    else
        bodies[0].velocity[1] = 1; // here
}

int main() {
    Body *bodies;
    cudaMalloc(&bodies, 2 * sizeof(Body));
    cudaMemset(bodies, 0, 2 * sizeof(Body));
    copy_and_change<<<2, 1>>>(bodies);
    cudaDeviceSynchronize();
}
