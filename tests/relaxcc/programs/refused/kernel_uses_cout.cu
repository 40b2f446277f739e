// A kernel can print with printf, but not with a stream.
// mend: std::cout << "hello" -> printf("hello")
#include <iostream>
#include <stdio.h>

__global__ void greet() {
    std::cout << "hello";
}

int main() {
    greet<<<1, 1>>>();
}
