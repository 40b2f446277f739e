// A CUDA graph: launches that are recorded once, and then started together as often as we like.
#pragma once

#include <functional>

#include "common/library/device/queue.cuh"

namespace relax {

#ifdef __CUDACC__
class Graph {
  public:
    Graph() = default;
    Graph(const Graph &) = delete;
    Graph &operator=(const Graph &) = delete;
    ~Graph() {
        if (executable)
            cudaGraphExecDestroy(executable);
    }

    // Records, and does not run, the launches of work(queue), which may queue nothing else. Call it
    // once. Whatever `work` refers to must outlast the graph. We add the nodes ourselves, because
    // while a stream is being captured, cudaDeviceSynchronize fails in every thread of the program.
    template <typename Work>
    void record(Queue queue, Work work) {
        Draft draft;
        check(cudaGraphCreate(&draft.graph, 0));
        queue.recording = &draft;
        work(queue);
        check(cudaGraphInstantiateWithFlags(&executable, draft.graph, 0));
    }

    void replay(const Queue &queue) const {
        check(cudaGraphLaunch(executable, queue.stream));
    }

  private:
    // Cleans up after a recording, whether or not that failed.
    struct Draft : Recording {
        Draft() : Recording{} {}
        ~Draft() {
            if (graph)
                cudaGraphDestroy(graph);
        }
    };

    cudaGraphExec_t executable = NULL;
};
#else
// A loop costs nothing to start, so there is nothing to save by recording it.
class Graph {
  public:
    template <typename Work>
    void record(Queue, Work work) {
        recorded = work;
    }

    void replay(const Queue &queue) const {
        recorded(queue);
    }

  private:
    std::function<void(const Queue &)> recorded;
};
#endif

} // namespace relax
