// --model: how Jacobi would scale, worked out from the measured costs of its parts.
#include "common/harness/run/report.h"
#include "costs.h"

enum { MOST_GPUS = 1024, GPU_SIDE = 32768, CPU_SIDE = 2048, WEAK_SHARE = 16 };

// One iteration with its stopping test, on GPUs that have `rows` rows each.
static double iteration_seconds(Costs c, int gpus, double rows, bool overlap) {
    const double sweep = rows * c.row, halo = gpus > 1 ? c.copies + c.message : 0;
    return c.launch + (overlap ? fmax(sweep, halo) : sweep + halo) + log2(gpus) * c.sum;
}

// The share of each GPU's time that does what one GPU would have had to.
static double efficiency(Costs c, int gpus, double side, bool strong, bool overlap) {
    const double rows = strong ? side / gpus : side / WEAK_SHARE;
    const double alone = strong ? iteration_seconds(c, 1, side, overlap) / gpus
                                : iteration_seconds(c, 1, rows, overlap);
    return alone / iteration_seconds(c, gpus, rows, overlap);
}

static const char *const columns[] = {"strong, blocking", "strong, overlap", "weak, blocking",
                                      "weak, overlap"};

static void report_costs(Costs c) {
    const Fact costs[] = {NUMBER("row", c.row), NUMBER("launch", c.launch),
                          NUMBER("copies", c.copies), NUMBER("message", c.message),
                          NUMBER("sum", c.sum)};
    report_open_group("measured_seconds");
    for (size_t n = 0; n < COUNT_OF(costs); n++)
        report_facts(formatted("%s %s {%s}", n ? "," : "Measured, in microseconds:", costs[n].key,
                               costs[n].key),
                     FACTS(NUMBER(costs[n].key, costs[n].number, .format = "%.3g", .scale = 1e6)));
    report_close();
}

static void report_model(Costs c, double side) {
    report_facts("Chapter {chapter}: rows of {side} points, on the {device}{caveat}\n\n",
                 FACTS(NUMBER("side", side, .format = "%.0f")));
    report_costs(c);
    report_facts(
        formatted(
            "\n\nModelled efficiency. Strong: %.0f rows in all. Weak: {weak_rows} rows each.\n",
            side),
        FACTS(NUMBER("weak_rows", side / WEAK_SHARE, .format = "%.0f")));
    report_open_list("modelled_efficiency");
    for (int gpus = 1; gpus <= MOST_GPUS; gpus *= 4) {
        Fact row[COUNT_OF(columns) + 2] = {NUMBER("gpus", gpus, .heading = "GPUs", .width = 5)};
        for (size_t n = 0; n < COUNT_OF(columns); n++)
            row[1 + n] =
                (Fact)NUMBER(columns[n], efficiency(c, gpus, side, n < 2, n % 2),
                             .heading = columns[n], .width = 17, .format = "%.0f%%", .scale = 100);
        report_row(NULL, row);
    }
    report_close();
}

static int model(const Options *options) {
    const size_t side = options->size.nx ? options->size.nx : backend_is_gpu ? GPU_SIDE : CPU_SIDE;
    if (ranks.size != 2)
        fail(EXIT_USAGE,
             "--model times a message, so it needs two ranks; start it with mpirun -n 2");
    if (side < MOST_GPUS || options->size.ny != options->size.nx)
        fail(EXIT_USAGE, "--model goes up to %d GPUs, so it needs a square --size of at least that",
             MOST_GPUS);
    report_begin(options, device_open(options->device));
    report_model(measure_costs((int)side), (double)side);
    report_end();
    return exit_status_after_printing(EXIT_SOLVED);
}

const Mode model_mode = {
    {"--model", NULL, "on two ranks: time the parts of a sweep, and model its scaling"},
    model,
    "--size --device --json ",
};
