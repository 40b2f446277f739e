#include "common/grader/kit/case.h"

#include "common/harness/base/random.h"

static long long setting(int count, char **words, const char *key, long long fallback) {
    for (int w = 0; w < count; w++)
        if (strncmp(words[w], key, strlen(key)) == 0)
            return strtoll(words[w] + strlen(key), NULL, 10);
    return fallback;
}

Case case_of(int count, char **words) {
    return (Case){
        (uint64_t)setting(count, words, "seed=", 1), (int)setting(count, words, "nx=", 1),
        (int)setting(count, words, "ny=", 1),        (int)setting(count, words, "nz=", 1),
        (int)setting(count, words, "steps=", 1),     (int)setting(count, words, "block_x=", 1),
        (int)setting(count, words, "block_y=", 1),   (int)setting(count, words, "part=", 0)};
}

Field add_random(Arrays *arrays, Case c, const char *name, int nx, int ny, double low,
                 double high) {
    const Field field = field_create((size_t)nx, (size_t)ny);
    for (size_t at = 0; at < field_count(field); at++)
        field.values[at] = low + (high - low) * random_at(c.seed, (size_t)arrays->count, at);
    arrays->names[arrays->count] = name;
    return arrays->fields[arrays->count++] = field;
}

Field add_blank(Arrays *arrays, const char *name, int nx, int ny) {
    return add_random(arrays, (Case){0}, name, nx, ny, NAN, NAN);
}

void arrays_write(const Arrays *arrays, const char *path) {
    FILE *file = fopen(path, "wb");
    for (int a = 0; file && a < arrays->count; a++) {
        const Field field = arrays->fields[a];
        fwrite(&(Size){field.nx, field.ny, 0}, sizeof(Size), 1, file);
        fwrite(field.values, sizeof(real), field_count(field), file);
    }
    if (!file || ferror(file) || fclose(file) != 0)
        fail(EXIT_SYSTEM, "cannot write %s", path);
}

bool arrays_read(Arrays *arrays, const char *path) {
    enum { MOST_VALUES = 1 << 27 };
    FILE *file = fopen(path, "rb");
    bool whole = file != NULL;
    while (whole && arrays->count < MAX_ARRAYS) {
        Size size;
        if (fread(&size, sizeof size, 1, file) != 1)
            break;
        whole = size.nx > 0 && size.ny > 0 && size.nx <= MOST_VALUES / size.ny;
        if (!whole)
            break;
        const Field field = arrays->fields[arrays->count++] = field_create(size.nx, size.ny);
        whole = fread(field.values, sizeof(real), field_count(field), file) == field_count(field);
        if (ferror(file) || feof(file))
            break;
    }
    if (file)
        fclose(file);
    return whole;
}
