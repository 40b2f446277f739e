#include "common/harness/formats/ticks.h"

Ticks ticks_for(Range range, int most) {
    Ticks ticks = {0};
    const double span = range.high - range.low;
    if (!(span > 1e-10 * fmax(fabs(range.low), fabs(range.high)) && isnormal(span / most)))
        return ticks;
    const double least = span / (most - 1) * (1 - 1e-9), power = pow(10, floor(log10(least)));
    const double step = power * (least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    const double first = ceil(range.low / step - 1e-6);
    while (ticks.count < MOST_TICKS && first + ticks.count <= range.high / step + 1e-6) {
        ticks.at[ticks.count] = (first + ticks.count) * step;
        ticks.count++;
    }
    return ticks;
}
