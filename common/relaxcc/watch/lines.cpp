#include "common/relaxcc/watch/lines.h"

#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstring>
#include <unistd.h>
#ifdef __ELF__
#include <link.h>
#endif

#include "common/relaxcc/runtime/errors.h"

using cpu::Line;

namespace {

constexpr size_t ADDRESSES_IN_A_COMMAND = 2000;

uintptr_t load_address() {
    uintptr_t address = 0;
#ifdef __ELF__
    dl_iterate_phdr(
        [](dl_phdr_info *program, size_t, void *result) {
            *(uintptr_t *)result = program->dlpi_addr;
            return 1;
        },
        &address);
#endif
    return address;
}

bool is_library(const std::string &file) {
    const auto has = [&](const char *part) { return file.find(part) != std::string::npos; };
    return has("relaxcc/include/") || has("common/relaxcc/") || has("/include/c++/") ||
           file.rfind("/usr/include/", 0) == 0;
}

// addr2line repeats each address, and follows it with lines such as "a.cu:7 (discriminator 2)".
void read_answers(FILE *answers, std::vector<std::vector<Line>> &found) {
    char text[PATH_MAX + 64];
    while (fgets(text, sizeof text, answers)) {
        char *colon = strrchr(text, ':');
        const int number = colon ? (int)strtol(colon + 1, nullptr, 10) : 0;
        if (!colon)
            found.emplace_back();
        else if (*colon = '\0'; number > 0 && !found.empty() && !is_library(text))
            found.back().push_back(cpu::line_at(text, number));
    }
}

} // namespace

std::vector<std::vector<Line>> cpu::lines_of(const std::vector<const void *> &return_addresses) {
    const uintptr_t bias = load_address();
    std::vector<std::vector<Line>> found;
    while (found.size() < return_addresses.size()) {
        const size_t end = std::min(found.size() + ADDRESSES_IN_A_COMMAND, return_addresses.size());
        std::string command = formatted("addr2line -a -i -e /proc/%d/exe", (int)getpid());
        for (size_t n = found.size(); n < end; n++)
            command += formatted(" %zx", (size_t)((uintptr_t)return_addresses[n] - 1 - bias));
        // NOLINTNEXTLINE(bugprone-command-processor): the command holds only numbers
        if (FILE *answers = popen(command.c_str(), "r")) {
            read_answers(answers, found);
            pclose(answers);
        }
        found.resize(end);
    }
    return found;
}

Line cpu::line_at(const char *file, int number) {
    char folder[PATH_MAX];
    const std::string here = getcwd(folder, sizeof folder) ? std::string(folder) + "/" : "./";
    std::string path = file;
    for (const std::string &prefix : {here, std::string("./")})
        if (path.rfind(prefix, 0) == 0)
            path.erase(0, prefix.size());
    return {path, number};
}

std::string cpu::spell(const Line &line) {
    return line.file + ":" + std::to_string(line.number);
}
