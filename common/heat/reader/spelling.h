#pragma once

// The index of the word in a list, in any letter case. NULL entries are skipped. If it is not
// there, ends the program, naming the nearest that is. `kind` says what sort of word it is.
int find_word(const char *word, const char *const *words, int count, const char *kind);
