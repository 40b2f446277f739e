// Thrust is named once, however many of its headers a program includes.
// says: Thrust
#include <thrust/device_vector.h>
#include <thrust/reduce.h>

int main() {
    const thrust::device_vector<int> zeros(10);
    return thrust::reduce(zeros.begin(), zeros.end());
}
