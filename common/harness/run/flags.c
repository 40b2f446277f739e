#include "common/harness/run/flags.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "common/harness/base/fail.h"

const Flag common_flags[] = {
    {"--problem", "NAME", "what to solve"},
    {"--variant", "NAME", "which kernels to solve it with"},
    {"--size", "N|NXxNY[xNZ]", "the field's shape: points with the boundary, or cells"},
    {"--tol", "X", "the stopping rule's threshold"},
    {"--max-iterations", "K", "give up after K iterations"},
    {"--iterations", "K", "do exactly K iterations, with no stopping test"},
    {"--initial", "X|random|FILE.npy", "where the unknowns start"},
    {"--seed", "N", "the seed of everything random (default 1)"},
    {"--omega", "X", "the relaxation factor (for SOR the default is the optimum)"},
    {"--block", "N|XxY[xZ]", "the threads in a block"},
    {"--device", "N", "which GPU (default: the first that can run this build)"},
    {"--output", "FILE", "write the field as .npy, .png, .svg, .vtk, .csv or .dat; may repeat"},
    {"--range", "LOW,HIGH", "the values at the ends of a picture's colours"},
    {"--history", "FILE.csv", "write the stopping measure at each test"},
    {"--check", "quick|full", "full compares a large grid for as long as a small one"},
    {"--no-check", NULL, "skip the comparison with the CPU"},
    {"--json", NULL, "print one JSON object and nothing else"},
    {"--help", NULL, "print this"},
    {0},
};

static void add_flag(Flag *flags, const Flag *flag) {
    if (flag_find(flags, flag->name))
        return;
    int count = 0;
    while (flags[count].name)
        count++;
    assert(count + 1 < MAX_FLAGS);
    flags[count] = *flag;
    flags[count + 1] = (Flag){0};
}

void collect_problems(const Chapter *chapter, const ProblemType *types[MAX_CHAPTER_PROBLEMS + 1]) {
    int count = 0;
    for (const Variant *variant = chapter->variants; variant->name; variant++)
        for (int p = 0; p < MAX_PROBLEMS && variant->problems[p]; p++) {
            int at = 0;
            while (at < count && types[at] != variant->problems[p])
                at++;
            assert(at < MAX_CHAPTER_PROBLEMS);
            if (at == count)
                types[count++] = variant->problems[p];
        }
    types[count] = NULL;
}

void collect_flags(const Chapter *chapter, const Mode *const *modes, Flag flags[MAX_FLAGS]) {
    flags[0] = (Flag){0};
    for (const Flag *flag = common_flags; flag->name; flag++)
        add_flag(flags, flag);
    for (int m = 0; modes[m]; m++)
        add_flag(flags, &modes[m]->flag);

    const ProblemType *types[MAX_CHAPTER_PROBLEMS + 1];
    collect_problems(chapter, types);
    for (int p = 0; types[p]; p++)
        for (const Flag *flag = types[p]->flags; flag && flag->name; flag++)
            add_flag(flags, flag);
    for (const Variant *variant = chapter->variants; variant->name; variant++)
        for (const Knob *knob = variant->knobs; knob && knob->flag.name; knob++)
            add_flag(flags, &knob->flag);
}

const char *variant_names(const Chapter *chapter, const ProblemType *type) {
    static char names[256];
    names[0] = '\0';
    for (const Variant *variant = chapter->variants; variant->name; variant++)
        if (variant_solves(variant, type)) {
            const size_t used = strlen(names);
            snprintf(names + used, sizeof names - used, "%s%s", used ? ", " : "", variant->name);
        }
    return names;
}

void print_help(const char *program, const Chapter *chapter, const Flag *flags) {
    printf("Chapter %02d: %s\n\nUsage: %s %s[flags]\n\n", chapter->number, chapter->title, program,
           flag_find(flags, FILE_FLAG) ? "[FILE] " : "");
    printf("Problems (the first is the default) and their variants (the last is the default):\n");
    const ProblemType *types[MAX_CHAPTER_PROBLEMS + 1];
    collect_problems(chapter, types);
    for (int p = 0; types[p]; p++)
        printf("  %-10s %s\n  %-10s variants: %s\n", types[p]->name, types[p]->summary, "",
               variant_names(chapter, types[p]));

    printf("\nFlags:\n");
    for (const Flag *flag = flags; flag->name; flag++)
        printf("  %-32s %s\n", formatted("%s %s", flag->name, flag->value ? flag->value : ""),
               flag->help);
    printf("\nExit status: 0 solved and checked; 1 wrong, diverged, stalled or not converged;\n"
           "2 bad usage or input; 3 the device, memory or a file failed.\n");
}
