// A program that links with cuBLAS.
// flags: -lcublas
// says: cuBLAS
#include <cublas_v2.h>

int main() {
    cublasHandle_t handle;
    cublasCreate(&handle);
    return cublasDestroy(handle);
}
