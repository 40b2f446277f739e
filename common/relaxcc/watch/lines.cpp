#include "common/relaxcc/watch/lines.h"

#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstring>
#include <unistd.h>
#ifdef __ELF__
#include <link.h>
#else
#include <mach-o/dyld.h>
#endif

#include "common/relaxcc/runtime/errors.h"

using cpu::Line;

namespace {

constexpr size_t ADDRESSES_IN_A_COMMAND = 2000;

struct Program {
    std::string path;
    uintptr_t bias; // by which it has been moved in memory
};

Program this_program() {
    char path[PATH_MAX] = {};
    uintptr_t bias = 0;
#ifdef __ELF__
    snprintf(path, sizeof path, "/proc/%d/exe", (int)getpid());
    dl_iterate_phdr(
        [](dl_phdr_info *program, size_t, void *result) {
            *(uintptr_t *)result = program->dlpi_addr;
            return 1;
        },
        &bias);
#else
    snprintf(path, sizeof path, "%s", _dyld_get_image_name(0));
    bias = (uintptr_t)_dyld_get_image_vmaddr_slide(0);
#endif
    return {path, bias};
}

// binutils', LLVM's and Apple's.
struct Tool {
    const char *command;
    bool has_headings;
};

constexpr Tool TOOLS[] = {{"addr2line -a -i -e", true},
                          {"llvm-addr2line -a -i -e", true},
                          {"atos -i -fullPath -o", false}};

std::string quoted(const std::string &word) {
    std::string text = "'";
    for (const char letter : word)
        text += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return text + "'";
}

bool is_library(const std::string &file) {
    const auto has = [&](const char *part) { return file.find(part) != std::string::npos; };
    return has("relaxcc/include/") || has("common/relaxcc/") || has("/include/c++/") ||
           file.rfind("/usr/include/", 0) == 0;
}

// addr2line repeats each address, and follows it with lines such as "a.cu:7 (discriminator 2)".
// atos writes "f() (in a.out) (a.cu:7)", and leaves a blank line between addresses.
void read_answers(const Tool &tool, FILE *answers, std::vector<std::vector<Line>> &found) {
    char text[PATH_MAX + 1024];
    if (!tool.has_headings)
        found.emplace_back();
    while (fgets(text, sizeof text, answers)) {
        char *colon = strrchr(text, ':');
        if (tool.has_headings ? !colon : text[0] == '\n')
            found.emplace_back();
        const int number = colon ? (int)strtol(colon + 1, nullptr, 10) : 0;
        if (number <= 0 || found.empty())
            continue;
        std::string file(text, colon);
        if (const size_t at = file.rfind(") ("); !tool.has_headings && at != std::string::npos)
            file.erase(0, at + 3);
        if (!is_library(file))
            found.back().push_back(cpu::line_at(file.c_str(), number));
    }
}

// Returns nothing if no tool answers.
std::vector<std::vector<Line>> ask_tools(const std::string &arguments) {
    for (const Tool &tool : TOOLS) {
        const std::string command = tool.command + arguments + " 2>/dev/null";
        std::vector<std::vector<Line>> found;
        // NOLINTNEXTLINE(bugprone-command-processor): it holds only numbers and a quoted path
        if (FILE *answers = popen(command.c_str(), "r")) {
            read_answers(tool, answers, found);
            pclose(answers);
            if (found.size() > 1 || (!found.empty() && (tool.has_headings || !found[0].empty())))
                return found;
        }
    }
    return {};
}

} // namespace

std::vector<std::vector<Line>> cpu::lines_of(const std::vector<const void *> &return_addresses) {
    const Program program = this_program();
    const auto offset_of = [&](size_t n) {
        return formatted("0x%zx", (size_t)((uintptr_t)return_addresses[n] - 1 - program.bias));
    };
    std::vector<std::vector<Line>> found;
    while (found.size() < return_addresses.size()) {
        const size_t end = std::min(found.size() + ADDRESSES_IN_A_COMMAND, return_addresses.size());
        std::string arguments = " " + quoted(program.path);
        for (size_t n = found.size(); n < end; n++)
            arguments += " " + offset_of(n);
        const std::vector<std::vector<Line>> answers = ask_tools(arguments);
        found.insert(found.end(), answers.begin(), answers.end());
        while (answers.empty() && found.size() < end)
            found.push_back({{"program+" + offset_of(found.size()), 0}});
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
    return line.number == 0 ? line.file : line.file + ":" + std::to_string(line.number);
}
