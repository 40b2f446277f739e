// What the tests of the library's parts share: a queue, and copies to and from the device.
#pragma once

#include <initializer_list>
#include <vector>

#include "common/library/device/queue.cuh"

using namespace relax;
using std::vector;

inline void require(bool holds, const char *what) {
    if (!holds)
        refuse(RELAX_BAD_INPUT, "not so: %s", what);
}

// From 0 up to 1, and the same for the same n.
inline double noise(int n) {
    const double wave = 43758.5453 * sin(12.9898 * (n + 1));
    return wave - floor(wave);
}

struct Fixture {
    Memory memory = {};
    Arena arena{&memory, 1 << 20};
    Queue queue = queue_for(NULL, arena);

    template <typename T>
    T *upload(const vector<T> &values) {
        T *on_device = arena.take<T>(values.size());
        copy(queue, on_device, values.data(), values.size());
        check(cudaStreamSynchronize(queue.stream));
        return on_device;
    }

    template <typename T>
    vector<T> download(const T *on_device, size_t count) const {
        vector<T> values(count);
        copy(queue, values.data(), on_device, count);
        check(cudaStreamSynchronize(queue.stream));
        return values;
    }
};

// Gives each test a fresh fixture. Returns the program's exit status.
inline int run_tests(std::initializer_list<void (*)(Fixture &)> tests) {
    try {
        for (const auto test : tests) {
            Fixture fixture;
            test(fixture);
        }
    } catch (const Failure &failure) {
        fprintf(stderr, "%s\n", failure.message);
        return 1;
    }
    return 0;
}
