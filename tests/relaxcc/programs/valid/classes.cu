// C++ on the device: classes, virtual functions, recursion, function pointers and lambdas.
// flags: --extended-lambda
#include <iostream>
#include <stdio.h>
#include <vector>

class Vector {
  public:
    __host__ __device__ Vector(int x, int y) : x(x), y(y) {}
    __host__ __device__ Vector operator+(const Vector &other) const {
        return {x + other.x, y + other.y};
    }
    __host__ __device__ int squared() const {
        return x * x + y * y;
    }

  private:
    int x, y;
};

struct Shape {
    __device__ virtual ~Shape() {}
    __device__ virtual int area() const = 0;
};

struct Square : Shape {
    int side;
    __device__ explicit Square(int side) : side(side) {}
    __device__ int area() const override {
        return side * side;
    }
};

struct Point : Shape {
    __device__ int area() const override {
        return 0;
    }
};

__device__ int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}
__device__ int twice(int n) {
    return 2 * n;
}

typedef int (*Function)(int);
__device__ Function functions[] = {fibonacci, twice};

__global__ void use_classes(Vector start) {
    Shape *shapes[] = {new Square(3), new Point};
    printf("%d, areas %d %d\n", (start + Vector(1, 1)).squared(), shapes[0]->area(),
           shapes[1]->area());
    for (Shape *shape : shapes)
        delete shape;
}

template <class F>
__global__ void tabulate(int *values, F function) {
    values[threadIdx.x] = function(threadIdx.x);
}

template <class F>
static void show(const char *name, F function) {
    std::vector<int> host(8);
    int *values;
    cudaMalloc(&values, host.size() * sizeof(int));
    tabulate<<<1, host.size()>>>(values, function);
    cudaMemcpy(host.data(), values, host.size() * sizeof(int), cudaMemcpyDeviceToHost);
    std::cout << name;
    for (int value : host)
        std::cout << ' ' << value;
    std::cout << std::endl;
    cudaFree(values);
}

int main() {
    use_classes<<<1, 1>>>(Vector(2, 3));
    cudaDeviceSynchronize();

    // The host may hold the address of a device function, though it cannot call it.
    Function first;
    cudaMemcpyFromSymbol(&first, functions, sizeof first);
    show("pointer", first);

    const int offset = 10;
    show("lambda", [=] __device__(int i) { return functions[1](i) + offset; });
    const auto cube = [] __host__ __device__(int i) { return i * i * i; };
    show("both sides", cube);
    std::cout << cube(10) << std::endl;
    return cudaGetLastError();
}

// prints:
// 25, areas 9 0
// pointer 0 1 1 2 3 5 8 13
// lambda 10 12 14 16 18 20 22 24
// both sides 0 1 8 27 64 125 216 343
// 1000
