// Code that we do not watch may set a local, and another function may take over its place. So an
// unset byte has a mark, and also holds a pattern, and it counts only while it has both.
#include "common/relaxcc/check/locals.h"

#include <cstdlib>
#include <unordered_map>

#include "common/relaxcc/check/rehearsal.h"
#include "common/relaxcc/check/timeline.h"

namespace {

// By a byte's place in its word. It is a NaN, as a float and as a double, that no arithmetic makes.
constexpr unsigned char PATTERN[4] = {0xc3, 0xa5, 0xfb, 0xff};

unsigned char pattern_at(const unsigned char *byte) {
    return PATTERN[(uintptr_t)byte % sizeof PATTERN];
}

} // namespace

check::StackMarks check::latest_stack;

check::StackMarks check::marks_for_stack(const char *bottom) {
    static auto &of_stacks = *new std::unordered_map<const char *, unsigned char *>;
    unsigned char *&marks = of_stacks[bottom];
    if (!marks)
        marks = (unsigned char *)calloc(cpu::STACK_BYTES, 1);
    return {bottom, marks};
}

void check::mark_unset(void *local, size_t bytes) {
    memset(marks_at(local), 1, bytes);
    for (auto *byte = (unsigned char *)local; byte < (unsigned char *)local + bytes; byte++)
        *byte = pattern_at(byte);
}

void check::load_local(const void *instruction, const void *local, size_t bytes) {
    unsigned char *marks = marks_at(local), *values = (unsigned char *)local;
    if (!memchr(marks, 1, bytes))
        return;
    for (size_t n = 0; n < bytes; n++)
        if (marks[n] && values[n] != pattern_at(&values[n]))
            return store_local(local, bytes);

    const auto rubbish = meet_undefined((uintptr_t)instruction, [&] {
        return Undefined{
            running_party(), "a local variable, which was never written", {instruction}};
    });
    for (size_t n = 0; rubbish && n < bytes; n++)
        if (std::exchange(marks[n], 0))
            values[n] = *rubbish;
}
