// The estimate of an answer's error, on networks that are trees, where it is exact.
#include "common/heat/solve/error_bound.h"
#include "tests/support/shell.h"

// Every column is a chain of unit conductances, held at zero below. With a unit of heat in each
// cell, the links carry 1, 2, ... n units, and the top rises by their sum. A whole row waits in the
// queue at once, so the widths cover a queue that must grow and one that must only shift.
Test(error_bound, columns_rise_by_the_sum_of_their_flows) {
    const size_t widths[] = {1, 31, 32, 64, 65, 300}, rows = 200;
    for (size_t w = 0; w < sizeof widths / sizeof *widths; w++) {
        Network net = network_create((Size){widths[w], rows, 0});
        net.strongest = 1;
        for (size_t j = 0; j < rows; j++)
            for (size_t i = 0; i < widths[w]; i++)
                AT(j == 0 ? net.d : net.cy, j, i) = 1;
        for (size_t heated = 0; heated < widths[w]; heated++) {
            Field heat = field_create(widths[w], rows);
            for (size_t j = 0; j < rows; j++)
                AT(heat, j, heated) = 1;
            cr_assert_eq(temperature_error_bound(&net, heat), (double)(rows * (rows + 1)) / 2,
                         "column %zu of %zu", heated, widths[w]);
            field_free(&heat);
        }
        network_free(&net);
    }
}

// With as much heat in every cell, none flows between them.
Test(error_bound, a_time_step_rises_by_its_heat_over_its_storage) {
    Network net = network_create((Size){40, 30, 0});
    TimeSteps stepping = {0};
    net.stepping = &stepping;
    Field heat = field_create(40, 30);
    for (size_t j = 0; j < 30; j++)
        for (size_t i = 0; i < 40; i++) {
            AT(net.d, j, i) = 0.25, AT(heat, j, i) = -3;
            AT(net.cy, j, i) = j > 0;
        }
    cr_assert_eq(temperature_error_bound(&net, heat), 12);
    net.stepping = NULL;
    field_free(&heat);
    network_free(&net);
}
