// The trusted half of a trial, which holds the reference and none of the student's code.
//     judge make FILE case...       writes the inputs
//     judge compare FILE case...    exits with 1, and says where, unless FILE is right
//     judge show FILE case...       the same, and prints the values. PICTURE names a file to draw
#include "common/grader/kit/case.h"
#include "common/grader/kit/show.h"
#include "common/harness/solve/differences.h"

// Of the largest value. No case rounds a value more than some thousands of times, and the smallest
// mistake of method changes it in about the third digit.
static const double TOLERANCE = 1e-10;

static double tolerance_for(Field wanted) {
    return TOLERANCE * larger(1, field_largest_magnitude(wanted));
}

static void print_values(const char *label, Field field) {
    fputs(label, stderr);
    for (size_t at = 0; at < field_count(field); at++)
        fprintf(stderr, " %.12g", field.values[at]);
    fputc('\n', stderr);
}

static bool agree(const char *name, Field found, Field wanted, Case c) {
    const ProblemType type = {.field_names = {name}};
    const Problem problem = {.type = &type, .units = {1}};
    const State ours = state_of(wanted), theirs = state_of(found);
    const double tolerance = tolerance_for(wanted);
    if (!states_differ(&problem, &theirs, &ours, tolerance))
        return true;
    if (field_count(wanted) <= 3) {
        print_values(formatted("your answer gives %s as", name), found);
        print_values("and the reference as", wanted);
    } else {
        print_differences("your answer", c.steps, &problem, &theirs, &ours, tolerance);
    }
    if (field_largest_difference(found, wanted) < 1e4 * tolerance)
        fprintf(stderr, "The difference is tiny. Is there a float, or a constant such as 0.1f?\n");
    return false;
}

// The picture is of the first array that is wrong, or else of the first that has changed.
static void show(Case c, const Arrays *found, const Arrays *wanted) {
    static Arrays given;
    make_inputs(c, &given);
    Comparison drawn = {0};
    for (int a = 0; a < given.count; a++) {
        const Comparison array = {given.names[a], given.fields[a], found->fields[a],
                                  wanted->fields[a], tolerance_for(wanted->fields[a])};
        if (!array.name)
            continue;
        print_comparison(&array);
        if (!drawn.name || interest_of(&array) > interest_of(&drawn))
            drawn = array;
    }
    fflush(stdout);
    const char *picture = getenv("PICTURE");
    if (picture && *picture)
        draw_comparison(&drawn, picture);
}

int main(int argc, char **argv) {
    static Arrays wanted, found;
    if (argc < 3)
        fail(EXIT_USAGE, "usage: judge make|compare|show FILE nx=... ny=...");
    const Case c = case_of(argc - 3, argv + 3);
    make_inputs(c, &wanted);
    if (strcmp(argv[1], "make") == 0) {
        arrays_write(&wanted, argv[2]);
        return EXIT_SOLVED;
    }
    bool whole = arrays_read(&found, argv[2]) && found.count == wanted.count;
    for (int a = 0; whole && a < wanted.count; a++)
        whole =
            found.fields[a].nx == wanted.fields[a].nx && found.fields[a].ny == wanted.fields[a].ny;
    if (!whole)
        fail(EXIT_WRONG, "the program ended without its results; your function must return");
    run_reference(c, wanted.fields);
    if (strcmp(argv[1], "show") == 0)
        show(c, &found, &wanted);
    for (int a = 0; a < wanted.count; a++)
        if (wanted.names[a] && !agree(wanted.names[a], found.fields[a], wanted.fields[a], c))
            return EXIT_WRONG;
    return EXIT_SOLVED;
}
