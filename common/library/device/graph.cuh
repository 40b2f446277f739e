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

    // Records, and does not run, whatever work(queue) queues. Call it once. Whatever `work` refers
    // to must outlast the graph. The capture has a stream of its own, since the caller's may be the
    // default stream, which cannot be captured.
    template <typename Work>
    void record(Queue queue, Work work) {
        Capture capture;
        check(cudaStreamCreateWithFlags(&capture.stream, cudaStreamNonBlocking));
        check(cudaStreamBeginCapture(capture.stream, cudaStreamCaptureModeThreadLocal));
        capture.is_open = true;
        queue.stream = capture.stream;
        work(queue);
        capture.is_open = false;
        check(cudaStreamEndCapture(capture.stream, &capture.graph));
        check(cudaGraphInstantiateWithFlags(&executable, capture.graph, 0));
    }

    void replay(const Queue &queue) const {
        check(cudaGraphLaunch(executable, queue.stream));
    }

  private:
    // Cleans up after a recording, whether or not that failed.
    struct Capture {
        cudaStream_t stream = NULL;
        cudaGraph_t graph = NULL;
        bool is_open = false;
        ~Capture() {
            if (is_open)
                cudaStreamEndCapture(stream, &graph);
            if (graph)
                cudaGraphDestroy(graph);
            if (stream)
                cudaStreamDestroy(stream);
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
