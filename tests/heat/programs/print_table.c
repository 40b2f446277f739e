// Prints the two columns of t.csv as read_csv_columns() reads them, all on one line.
#include <stdio.h>

#include "common/heat/reader/csv.h"

int main(void) {
    const Field table = read_csv_columns("t.csv", 2);
    for (size_t row = 0; row < table.ny; row++)
        printf("(%.17g %.17g)", AT(table, row, 0), AT(table, row, 1));
    return 0;
}
