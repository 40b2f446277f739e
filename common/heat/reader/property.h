// A value at each point of the domain, from a formula or from a file with an array in it.
#pragma once

#include "common/heat/formula/formula.h"

// An array must have a value for each cell of the mesh, if that is even, or else for each of the
// file's `own` cells.
Formula property_create(const Entry *entry, const Mesh *mesh, Size own);

bool names_an_array(const Entry *entry);
Field array_in(const Entry *entry, size_t columns); // that are expected, or 0. The caller frees it
