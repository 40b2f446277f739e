#include "common/relaxcc/runtime/workers.h"

#include <algorithm>
#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <thread>

namespace {

constexpr long DEFAULT_MOST = 16, MOST = 256; // a cluster's login node is shared

struct Pool {
    std::mutex mutex;
    std::condition_variable posted, finished;
    const std::function<void()> *job = nullptr;
    unsigned long jobs_posted = 0;
    int busy = 0;

    [[noreturn]] void work() {
        std::unique_lock lock(mutex);
        for (unsigned long seen = 0;;) {
            posted.wait(lock, [&] { return job && jobs_posted != seen; });
            seen = jobs_posted;
            const std::function<void()> &mine = *job;
            busy++;
            lock.unlock();
            mine();
            lock.lock();
            if (--busy == 0)
                finished.notify_one();
        }
    }
};

// The pool is never destroyed: its workers are still waiting on it when the program exits.
Pool *start_pool() {
    const char *asked = getenv("RELAX_THREADS");
    const long threads = asked ? std::min(strtol(asked, nullptr, 10), MOST)
                               : std::min<long>(std::thread::hardware_concurrency(), DEFAULT_MOST);
    Pool *pool = new Pool;
    for (long worker = 1; worker < threads; worker++)
        std::thread(&Pool::work, pool).detach();
    return pool;
}

} // namespace

void cpu::on_all_workers(const std::function<void()> &job) {
    static Pool *const pool = start_pool();
    std::unique_lock lock(pool->mutex);
    pool->job = &job;
    pool->jobs_posted++;
    lock.unlock();
    pool->posted.notify_all();
    job();
    lock.lock();
    pool->job = nullptr;
    pool->finished.wait(lock, [] { return pool->busy == 0; });
}
