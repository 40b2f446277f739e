// The grid that a problem file asks for.
#pragma once

#include "common/harness/fields/field.h"
#include "common/harness/fields/mesh.h"
#include "common/heat/reader/description.h"

enum { MOST_CELLS = 1 << 30 };

// From one side for all, or one for each of the file's dimensions. `name` is what gave them.
Size size_from_sides(const Description *description, const char *name, int count,
                     const long sides[AXES]);
void require_few_enough(Size size);

// The file's `cells`, or zeros if it does not say.
Size cells_in(const Description *description);

// For a file that does not say: those of its first array or mask of labels, or else a modest
// number.
Size default_cells(const Description *description);

// The cells are no wider than those of the `even` grid. Without lines they are just those. With
// lines there are more, and this counts them.
Size size_with_lines(const Description *description, Size even);

// `size` may be a multiple of that count along each axis, which splits each cell.
Mesh mesh_create(const Description *description, Size even, Size size);
void mesh_free(Mesh *mesh);
