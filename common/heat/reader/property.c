#include "common/heat/reader/property.h"

#include "common/harness/base/fail.h"
#include "common/harness/formats/npy.h"
#include "common/harness/formats/paths.h"
#include "common/heat/reader/csv.h"

static bool is_same_size(Size a, Size b) {
    return a.nx == b.nx && a.ny == b.ny && a.nz == b.nz;
}

static bool divides(size_t part, size_t whole) {
    return part == 0 || whole % part == 0;
}

// As in "3 rows of 4", or "2 planes of 3 rows of 4".
static void put_layout(char text[96], Size size) {
    snprintf(text, 96, "%s%zu rows of %zu", size.nz ? formatted("%zu planes of ", size.nz) : "",
             size.ny, size.nx);
}

static const char *cells_text(Size size) {
    return size.nz ? formatted("%zu x %zu x %zu", size.nx, size.ny, size.nz)
                   : formatted("%zu x %zu", size.nx, size.ny);
}

static void require_fit(const Entry *entry, Size array, const Mesh *mesh, Size own) {
    const Axis x = mesh->axes[X_AXIS], y = mesh->axes[Y_AXIS], z = mesh->axes[Z_AXIS];
    const Size grid = {x.faces ? own.nx : x.cells, y.faces ? own.ny : y.cells,
                       !entry->has_z || z.faces ? own.nz : z.cells};
    blame(entry->path, entry->line);
    if (own.nx == 0 && (x.faces || y.faces || z.faces))
        fail(EXIT_USAGE, "an array has a value for each of the file's own cells, so with lines "
                         "[domain] needs a value for cells");
    if (is_same_size(array, grid))
        return;
    if (!is_same_size(array, own)) {
        const bool may_have_headings = !grid.nz && array.nx - own.nx <= 1 && array.ny - own.ny <= 1;
        char found[96], needed[96];
        put_layout(found, array), put_layout(needed, grid);
        fail(EXIT_USAGE, "%s has %s values, but %s cells need %s%s", entry->text, found,
             cells_text(grid), needed, may_have_headings ? PANDAS_ADVICE : "");
    }
    if (!divides(own.nx, grid.nx) || !divides(own.ny, grid.ny) || !divides(own.nz, grid.nz))
        fail(EXIT_USAGE, "%s is for %s cells, so --size must be a whole multiple of that",
             entry->text, cells_text(own));
}

static Field read_array(const char *path, Size size) {
    const Field array = field_of_size(size);
    read_npy_into(array, path, NULL);
    return array;
}

static void refuse_other_formats(const Entry *entry) {
    static const char *const others[] = {".xlsx", ".xls", ".ods", ".npz", ".mat",
                                         ".h5",   ".png", ".tif", ".tiff"};
    for (size_t n = 0; n < COUNT_OF(others); n++)
        if (has_extension(entry->text, others[n]))
            fail(EXIT_USAGE,
                 "%s cannot be read from a %s file; save the one array as .csv, or with numpy.save "
                 "as .npy",
                 entry->key, others[n]);
}

static bool names_a_text_file(const Entry *entry) {
    return has_extension(entry->text, ".csv") || has_extension(entry->text, ".txt");
}

bool names_an_array(const Entry *entry) {
    return entry->text && (names_a_text_file(entry) || has_extension(entry->text, ".npy"));
}

Field array_in(const Entry *entry, size_t columns) {
    blame(entry->path, entry->line);
    if (names_a_text_file(entry) && entry->has_z)
        fail(EXIT_USAGE,
             "a table is flat; save a volume with numpy.save, in the shape (nz, ny, nx)");
    if (names_a_text_file(entry))
        return read_csv(path_in(entry), columns);
    return read_array(path_in(entry),
                      read_npy_size(path_in(entry), entry->has_z ? VOLUME_ONLY : PLATE_ONLY));
}

Formula property_create(const Entry *entry, const Mesh *mesh, Size own) {
    blame(entry->path, entry->line);
    if (entry->text)
        refuse_other_formats(entry);
    if (!names_an_array(entry))
        return formula_create(entry);
    const Field array = array_in(entry, own.nx);
    require_fit(entry, field_size(array), mesh, own);
    blame(NULL, 0);
    return formula_of_raster(
        entry, (Raster){.mesh = mesh_over(mesh, field_size(array)), .values = array.values});
}
