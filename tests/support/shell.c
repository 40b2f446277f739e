#include "tests/support/shell.h"

#include <limits.h>
#include <stdarg.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static int run_sh(const char *script) {
    const pid_t child = fork();
    if (child == 0) {
        execl("/bin/sh", "sh", "-c", script, (char *)NULL);
        _exit(127);
    }
    int status = 0;
    cr_assert(waitpid(child, &status, 0) == child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

static const char *scratch_folder(void) {
    static char folder[] = "build/scratch/XXXXXX", root[PATH_MAX], scripts[2 * PATH_MAX];
    if (!*root) {
        cr_assert(getcwd(root, sizeof root));
        setenv("ROOT", root, 1);
        snprintf(scripts, sizeof scripts, "%s/tests/support/scripts", root);
        setenv("SCRIPTS", scripts, 1);
        setenv("HEAT", "chapter23/run", 0);
        mkdir("build/scratch", 0777);
        cr_assert(mkdtemp(folder));
        setenv("SCRATCH", folder, 1);
        cr_assert_eq(run_sh("cd $SCRATCH && ln -s ../../../chapter[0-9][0-9] ."), 0);
    }
    return folder;
}

const char *scratch(const char *name) {
    char *path = allocate(PATH_MAX, 1);
    snprintf(path, PATH_MAX, "%s/%s", scratch_folder(), name);
    return path;
}

char *read_text(const char *path) {
    FILE *file = fopen(path, "rb");
    struct stat status;
    cr_assert(file && stat(path, &status) == 0, "cannot read %s", path);
    char *text = allocate((size_t)status.st_size + 1, 1);
    cr_assert_eq(fread(text, 1, (size_t)status.st_size, file), (size_t)status.st_size);
    fclose(file);
    return text;
}

void write_text(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
}

// A handout may stop short of some chapters, and a machine may lack what one of them needs.
static void skip_unless_built(const char *command) {
    for (const char *at = command; (at = strstr(at, "chapter")); at++) {
        const char *number = at + (strncmp(at, "chapters/", 9) == 0 ? 9 : 7);
        char program[32];
        snprintf(program, sizeof program, "chapter%.2s/run", number);
        if (strspn(number, "0123456789") == 2 && access(program, X_OK) != 0)
            cr_skip_test("needs %s", program);
    }
}

Outcome shell(const char *format, ...) {
    enum { LONGEST = 4096 };
    Outcome outcome = {.command = allocate(LONGEST, 1)};
    va_list values;
    va_start(values, format);
    vsnprintf(outcome.command, LONGEST, format, values);
    va_end(values);

    skip_unless_built(outcome.command);
    char script[2 * LONGEST];
    snprintf(script, sizeof script, "cd %s && { %s\n} >.out 2>.err </dev/null", scratch_folder(),
             outcome.command);
    const char *heat = getenv("HEAT");
    if (heat && strstr(outcome.command, "$HEAT"))
        skip_unless_built(heat);
    outcome.status = run_sh(script);
    outcome.out = read_text(scratch(".out"));
    outcome.json = json_loads(outcome.out, JSON_REJECT_DUPLICATES, NULL);
    outcome.err = read_text(scratch(".err"));
    return outcome;
}

bool on_gpu(void) {
    const char *backend = getenv("RELAX_BACKEND");
    return backend && strcmp(backend, "cuda") == 0;
}

Outcome run_large(const char *command) {
    if (!on_gpu())
        cr_skip_test("needs a GPU");
    const Outcome outcome = shell("%s", command);
    if (outcome.status == 3 && strstr(outcome.err, "use a smaller --size"))
        cr_skip_test("needs more memory");
    expect_status(outcome, 0);
    return outcome;
}

int occurrences(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

void expect_status(Outcome outcome, int status) {
    cr_assert_eq(outcome.status, status, "%s: exit status %d, not %d\n%.600s\n%.1500s",
                 outcome.command, outcome.status, status, outcome.out, outcome.err);
}

void expect_printed(Outcome outcome, const char *part) {
    cr_expect(strstr(outcome.out, part) || strstr(outcome.err, part),
              "%s: no '%s' in\n%.600s\n%.1500s", outcome.command, part, outcome.out, outcome.err);
}

void expect_error(Outcome outcome, int status, const char *part) {
    expect_status(outcome, status);
    cr_expect(occurrences(outcome.err, "error: ") == 1 && strstr(outcome.err, part),
              "%s: wanted one error with '%s', got\n%s", outcome.command, part, outcome.err);
}

struct criterion_test_params indices_below(size_t count) {
    static size_t indices[256];
    for (size_t n = 0; n < COUNT_OF(indices); n++)
        indices[n] = n;
    return cr_make_param_array(size_t, indices, count);
}

Outcome mpirun(const char *format, ...) {
    char arguments[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(arguments, sizeof arguments, format, values);
    va_end(values);
    return shell("[ -e run ] || cp chapter17/run .; sh \"$SCRIPTS\"/mpirun.sh %s", arguments);
}
