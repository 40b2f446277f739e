// An .npy file is a magic string, a version, the length of a header, the header (a Python
// dictionary with the keys descr, fortran_order and shape), and then the values.
#include "common/harness/formats/npy.h"

#include <assert.h>
#include <errno.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/harness/base/fail.h"
#include "common/harness/formats/inputs.h"
#include "common/harness/formats/sheet.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "write_npy() assumes a little-endian machine"
#endif

static const char MAGIC[] = "\x93NUMPY";
enum { MAGIC_BYTES = 6, PREFIX_BYTES = 10, HEADER_BYTES = 118, LONGEST_HEADER = 4096 };

// It lasts until the next call.
static const char *shape_text(Size size) {
    static char text[80];
    if (size.nz)
        snprintf(text, sizeof text, "(%zu, %zu, %zu)", size.nz, size.ny, size.nx);
    else
        snprintf(text, sizeof text, "(%zu, %zu)", size.ny, size.nx);
    return text;
}

size_t write_npy_header(FILE *file, Size size) {
    const unsigned char version_and_length[] = {1, 0, HEADER_BYTES, 0};
    fputs(MAGIC, file);
    fwrite(version_and_length, 1, sizeof version_and_length, file);
    fprintf(file, "%-*s\n", HEADER_BYTES - 1,
            formatted("{'descr': '<f%zu', 'fortran_order': False, 'shape': %s, }", sizeof(real),
                      shape_text(size)));
    return PREFIX_BYTES + HEADER_BYTES;
}

void write_npy(FILE *file, const Sheet *sheet) {
    write_npy_header(file, field_size(sheet->field));
    fwrite(sheet->field.values, sizeof(real), field_count(sheet->field), file);
}

typedef struct {
    FILE *file;
    char order, kind; // '<', '>' or '|'; and 'f', 'i', 'u' or 'b'
    size_t item_bytes;
    bool fortran;
    Size size;
} Array;

static void read_exactly(FILE *file, const char *path, void *bytes, size_t count) {
    if (fread(bytes, 1, count, file) == count)
        return;
    if (ferror(file))
        fail(EXIT_USAGE, "cannot read %s: %s", path, strerror(errno));
    fail(EXIT_USAGE, "%s is truncated; save or copy it again", path);
}

static void read_header(FILE *file, const char *path, char header[LONGEST_HEADER]) {
    unsigned char prefix[PREFIX_BYTES + 2] = {0};
    read_exactly(file, path, prefix, PREFIX_BYTES);
    if (memcmp(prefix, MAGIC, MAGIC_BYTES) != 0)
        fail(EXIT_USAGE, "%s is not an .npy file; write it with numpy.save", path);
    if (prefix[MAGIC_BYTES] > 1) // later versions give the length in four bytes
        read_exactly(file, path, prefix + PREFIX_BYTES, 2);
    uint32_t length = 0;
    memcpy(&length, prefix + MAGIC_BYTES + 2, sizeof length);
    if (length >= LONGEST_HEADER)
        fail(EXIT_USAGE, "%s has a damaged header; save it again", path);
    read_exactly(file, path, header, length);
    header[length] = '\0';
}

static const char *header_value(const char *header, const char *path, const char *key) {
    const char *found = strstr(header, key);
    if (!found)
        fail(EXIT_USAGE, "%s has a damaged header, without %s; save it again", path, key);
    found += strlen(key);
    return found + strspn(found, ": ");
}

static void parse_type(const char *text, const char *path, Array *array) {
    static const char *const types[] = {"f4", "f8", "i1", "i2", "i4", "i8",
                                        "u1", "u2", "u4", "u8", "b1"};
    for (size_t t = 0; t < COUNT_OF(types); t++)
        for (const char *order = "<>|"; *order; order++)
            if (strncmp(text, formatted("'%c%s'", *order, types[t]), 5) == 0) {
                array->order = *order;
                array->kind = types[t][0];
                array->item_bytes = (size_t)(types[t][1] - '0');
                return;
            }
    fail(EXIT_USAGE, "%s holds values of type %.*s; save it with .astype(float)", path,
         (int)strcspn(text, ",\n"), text);
}

static bool has_three_sides(const char *shape) {
    int commas = 0;
    for (; *shape && *shape != ')'; shape++)
        commas += *shape == ',';
    return commas >= 2;
}

static Size parse_shape(const char *text, const char *path, Dimensionality wanted) {
    const bool is_volume =
        wanted == PLATE_OR_VOLUME ? has_three_sides(text) : wanted == VOLUME_ONLY;
    char *end = (char *)text;
    long sides[3] = {0, 0, 0}; // z, y and x
    bool is_sound = true;
    for (int n = !is_volume; n < 3 && is_sound; n++) {
        is_sound = *end == (end == text ? '(' : ',');
        sides[n] = is_sound ? strtol(end + 1, &end, 10) : 0;
        is_sound = sides[n] > 0;
    }
    if (!is_sound || *end != ')')
        fail(EXIT_USAGE, "%s has the shape %.*s); %s", path, (int)strcspn(text, ")\n"), text,
             is_volume ? "a volume needs three dimensions, (planes, rows, columns)"
                       : "a field needs two dimensions, (rows, columns)");
    return (Size){(size_t)sides[2], (size_t)sides[1], (size_t)sides[0]};
}

static Array array_open(const char *path, Dimensionality wanted) {
    Array array = {.file = fopen(path, "rb")};
    if (!array.file)
        fail(EXIT_USAGE, "cannot read %s: %s", path, strerror(errno));
    char header[LONGEST_HEADER];
    read_header(array.file, path, header);
    parse_type(header_value(header, path, "'descr'"), path, &array);
    array.fortran = *header_value(header, path, "'fortran_order'") == 'T';
    array.size = parse_shape(header_value(header, path, "'shape'"), path, wanted);

    struct stat status;
    const double needed = (double)array.size.nx * (double)array.size.ny *
                          (array.size.nz ? (double)array.size.nz : 1) * (double)array.item_bytes;
    if (stat(path, &status) == 0 && (double)(status.st_size - ftell(array.file)) < needed)
        fail(EXIT_USAGE, "%s is truncated: it is too short for its shape, %s", path,
             shape_text(array.size));
    return array;
}

static double decode(const Array *array, const unsigned char *bytes) {
    const size_t count = array->item_bytes;
    assert(count >= 1 && count <= 8);
    uint64_t bits = 0;
    for (size_t b = 0; b < count; b++)
        bits = bits << 8 | bytes[array->order == '>' ? b : count - 1 - b];
    const union {
        uint64_t bits;
        double f8;
        float f4;
    } as = {bits};
    if (array->kind == 'f')
        return count == 8 ? as.f8 : as.f4;
    const size_t unused = 64 - 8 * count;
    return array->kind == 'i' ? (double)((int64_t)(bits << unused) >> unused) : (double)bits;
}

static void skip_values(const Array *array, size_t count) {
    if (count > 0)
        fseek(array->file, (long)(count * array->item_bytes), SEEK_CUR);
}

// Fortran's order goes through the planes first.
static size_t row_in_fortran_order(Size size, size_t n) {
    return size.nz ? n % size.nz * size.ny + n / size.nz : n;
}

void read_npy_into(Field field, const char *path, const unsigned char *ignored) {
    read_npy_rows(field, 0, field.ny, path, ignored);
}

void read_npy_rows(Field field, size_t first, size_t ny, const char *path,
                   const unsigned char *ignored) {
    note_input(path);
    const Array array = array_open(path, field.planes ? VOLUME_ONLY : PLATE_ONLY);
    const Size size = array.size, wanted = field_size((Field){field.nx, ny, NULL, field.planes});
    if (size.nx != wanted.nx || size.ny != wanted.ny || size.nz != wanted.nz) {
        const char *own = formatted("%s", size_text(size));
        fail(EXIT_USAGE, "%s has the shape %s, which is --size %s and not %s", path,
             shape_text(size), own, size_text(wanted));
    }
    const size_t lines = array.fortran ? field.nx : field.ny;
    const size_t length = array.fortran ? field.ny : field.nx;
    unsigned char *bytes = allocate(length, array.item_bytes);
    skip_values(&array, array.fortran ? first : first * field.nx);
    for (size_t line = 0; line < lines; line++) {
        read_exactly(array.file, path, bytes, length * array.item_bytes);
        skip_values(&array, array.fortran ? ny - field.ny : 0);
        for (size_t n = 0; n < length; n++) {
            const size_t j = array.fortran ? row_in_fortran_order(size, n) : line,
                         i = array.fortran ? line : n;
            if (ignored && ignored[j * field.nx + i])
                continue;
            const double value = decode(&array, bytes + n * array.item_bytes);
            if (!(fabs(value) <= LARGEST_INPUT))
                fail(EXIT_USAGE, "%s has %s at %s; values must lie within %g of 0", path,
                     isnan(value) ? "NaN" : formatted("%g", value), place_text(size, first + j, i),
                     LARGEST_INPUT);
            AT(field, j, i) = (real)value;
        }
    }
    free(bytes);
    fclose(array.file);
}

Size read_npy_size(const char *path, Dimensionality wanted) {
    const Array array = array_open(path, wanted);
    fclose(array.file);
    return array.size;
}
