#include "common/heat/command/from_file.h"

#include <stdlib.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/heat/geometry/grid.h"
#include "common/heat/reader/text.h"

const Description *description_given(const Arguments *arguments, const char *example_name,
                                     const char *example) {
    static Description description;
    if (!description.path) {
        const char *path = argument_text(arguments, FILE_FLAG);
        char *text = path ? read_text_file(path, LARGEST_FILE) : strdup(example);
        describe(&description, path ? path : example_name, text);
        free(text);
    }
    return &description;
}

// The grid before any lines are added.
static Size even_size(const Description *d, const Arguments *arguments) {
    long sides[ALL_AXES];
    const int count = argument_sides(arguments, "--size", MOST_CELLS, ALL_AXES, sides);
    const Size size = count ? size_from_sides(d, "--size", count, sides) : cells_in(d);
    if (size.nx)
        return size;
    blame(d->path, d->parts[DOMAIN_PART].line);
    fail(EXIT_USAGE, "this section needs a value for cells, as in %s, unless --size is given",
         dimensions_of(d) == 3 ? "40 x 60 x 20" : "120 x 200");
}

Size size_described(const Description *d, const Arguments *arguments) {
    schedule_for(d, arguments, 1); // so that a mistake in it is refused at once
    return size_with_lines(d, even_size(d, arguments));
}

void define_described(Problem *problem, const Description *d, const Arguments *arguments) {
    const Section *domain = &d->parts[DOMAIN_PART];
    const bool has_lines =
        has(domain, KEY_X_LINES) || has(domain, KEY_Y_LINES) || has(domain, KEY_Z_LINES);
    const bool is_refined = argument_text(arguments, "--refine") != NULL;
    const size_t split = is_refined ? problem->nx / size_described(d, arguments).nx : 1;
    lay_out(problem, d, has_lines ? even_size(d, arguments) : problem_size(problem),
            schedule_for(d, arguments, split));
}

bool is_described(const Problem *problem) {
    return problem->type->release == body_release;
}
