# Finds which of the shared sources each program needs, before any of them is compiled.
#
#   awk -f needs.awk SHARED_SOURCE... PROGRAM:SOURCE...    prints PROGRAM:SHARED_SOURCE
#
# A program needs each shared source that defines a name which it mentions, and whatever that source
# needs in turn. A word that only looks like such a name costs a compilation and nothing more.
# It also prints any-precision:SHARED_SOURCE for each that RELAX_FLOAT cannot change.

# The shared sources are formatted, so a definition starts in the first column. A macro that stands
# there defines its first argument.
function name_defined_by(code) {
    if (code !~ /^[A-Za-z_].*[(=;]/ || code ~ /^(static|typedef|enum|extern|__attribute__)/)
        return ""
    if (sub(/^[A-Z_]+\(/, "", code))
        sub(/,.*/, "", code)
    sub(/ *(\(|\[|=|;).*/, "", code)
    sub(/.*[ *]/, "", code)
    return code
}

# A header declares far more than any program uses.
function only_declares(file, code) {
    return file ~ /\.(h|cuh)$/ && code ~ /^[A-Za-z][^={]*[,;] *$/
}

function exists(file,    line, status) {
    if (file in mentions)
        return 1
    status = (getline line < file)
    close(file)
    return status >= 0
}

# The header is beside the file, or named from the top of the tree, or else the system's.
function follow_include(file, line,    pieces, header) {
    split(line, pieces, /["<>]/)
    header = file
    sub(/[^\/]*$/, "", header)
    header = header pieces[2]
    if (!exists(header))
        header = pieces[2]
    includes[file] = includes[file] " " header
    read(header)
}

function note_mentions(user, code,    count, words, i) {
    gsub(/(\.|->)[A-Za-z_0-9]+/, "", code) # a member
    count = split(code, words, /[^A-Za-z_0-9]+/)
    for (i = 1; i <= count; i++)
        if (!((user, words[i]) in seen)) {
            seen[user, words[i]]
            mentions[user] = mentions[user] " " words[i]
        }
}

# A macro of a common header counts as a file, so what it mentions is needed only where it is used.
function read(file,    code, user, name, words, goes_on) {
    if (file in mentions)
        return
    mentions[file] = ""
    while ((getline code < file) > 0) {
        if (code ~ /^[ \t]*#[ \t]*include/) {
            follow_include(file, code)
            continue
        }
        gsub(/"([^"\\]|\\.)*"|'([^'\\]|\\.)'|\/\/.*/, "", code)
        if (!goes_on)
            user = file
        goes_on = code ~ /\\$/
        if (code ~ /^#define [A-Za-z_]/ && file ~ /^common\/.*\.h$/) {
            split(code, words, /[^#A-Za-z_0-9]+/)
            user = file "#" words[2]
            definers[words[2]] = definers[words[2]] " " user
        }
        if ((file in shared) && (name = name_defined_by(code)) != "")
            definers[name] = definers[name] " " file
        if (code ~ /##/ && !(file in shared))
            pastes_names[file]
        if (code ~ /RELAX_FLOAT/)
            tests_precision[file]
        if (!only_declares(file, code))
            note_mentions(user, code)
    }
    close(file)
}

function files_used_by(file,    count, words, i, files) {
    if (file in pastes_names) # so there is no telling what it mentions
        return all_shared
    files = includes[file]
    count = split(mentions[file], words, " ")
    for (i = 1; i <= count; i++)
        if (words[i] in definers)
            files = files definers[words[i]]
    return files
}

function reach(program, file,    count, files, i) {
    if ((program, file) in reached)
        return
    reached[program, file]
    if (file in shared)
        print program ":" file
    if (!(file in uses))
        uses[file] = files_used_by(file)
    count = split(uses[file], files, " ")
    for (i = 1; i <= count; i++)
        reach(program, files[i])
}

function sees_precision(source, file,    count, files, i) {
    if ((source, file) in visited)
        return 0
    visited[source, file]
    count = split(includes[file], files, " ")
    for (i = 1; i <= count; i++)
        if (sees_precision(source, files[i]))
            return 1
    return file in tests_precision
}

BEGIN {
    for (n = 1; n < ARGC; n++)
        if (split(ARGV[n], pair, ":") == 1) {
            shared[ARGV[n]]
            all_shared = all_shared " " ARGV[n]
        }
    for (file in shared) {
        read(file)
        if (!sees_precision(file, file))
            print "any-precision:" file
    }
    for (n = 1; n < ARGC; n++)
        if (split(ARGV[n], pair, ":") == 2)
            read(pair[2])
    for (n = 1; n < ARGC; n++)
        if (split(ARGV[n], pair, ":") == 2)
            reach(pair[1], pair[2])
}
