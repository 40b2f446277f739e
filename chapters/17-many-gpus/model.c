// --model: how Jacobi would scale, worked out from the measured costs of its parts.
#include "common/harness/run/json.h"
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

static void print_json(Costs c, double side, const char *device) {
    json_begin_report(17, device);
    json_number("side", side);
    json_number("weak_rows", side / WEAK_SHARE);
    json_open("measured_seconds", '{');
    json_number("row", c.row), json_number("launch", c.launch), json_number("copies", c.copies);
    json_number("message", c.message), json_number("sum", c.sum);
    json_close();
    json_open("modelled_efficiency", '[');
    for (int gpus = 1; gpus <= MOST_GPUS; gpus *= 4) {
        json_open(NULL, '{');
        json_number("gpus", gpus);
        for (int n = 0; n < 4; n++)
            json_number(columns[n], efficiency(c, gpus, side, n < 2, n % 2));
        json_close();
    }
    json_close();
    json_end_report();
}

static void print_tables(Costs c, double side, const char *device) {
    printf("Chapter 17: rows of %.0f points, on the %s%s\n\n", side, device,
           backend_is_gpu ? "" : " (these are not GPU figures)");
    printf(
        "Measured, in microseconds: row %.3g, launch %.3g, copies %.3g, message %.3g, sum %.3g\n\n",
        c.row * 1e6, c.launch * 1e6, c.copies * 1e6, c.message * 1e6, c.sum * 1e6);
    printf("Modelled efficiency. Strong: %.0f rows in all. Weak: %.0f rows each.\n%5s", side,
           side / WEAK_SHARE, "GPUs");
    for (int n = 0; n < 4; n++)
        printf(" %17s", columns[n]);
    for (int gpus = 1; gpus <= MOST_GPUS; gpus *= 4) {
        printf("\n%5d", gpus);
        for (int n = 0; n < 4; n++)
            printf(" %16.0f%%", 100 * efficiency(c, gpus, side, n < 2, n % 2));
    }
    putchar('\n');
}

static int model(const Options *options) {
    const size_t side = options->size.nx ? options->size.nx : backend_is_gpu ? GPU_SIDE : CPU_SIDE;
    if (ranks.size != 2)
        fail(EXIT_USAGE,
             "--model times a message, so it needs two ranks; start it with mpirun -n 2");
    if (side < MOST_GPUS || options->size.ny != options->size.nx)
        fail(EXIT_USAGE, "--model goes up to %d GPUs, so it needs a square --size of at least that",
             MOST_GPUS);
    const char *device = device_open(options->device);
    (options->json ? print_json : print_tables)(measure_costs((int)side), (double)side, device);
    return exit_status_after_printing(EXIT_SOLVED);
}

const Mode model_mode = {
    {"--model", NULL, "on two ranks: time the parts of a sweep, and model its scaling"},
    model,
    "--size --device --json ",
};
