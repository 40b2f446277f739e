// Cuts the preprocessor's output into tokens, and follows its line markers.
#pragma once

#include "source.h"

namespace relaxcc {

// Any bytes will do. The tokens point into `text`, and there is always at least one file.
void tokenize(std::string_view text, std::string_view own_headers, std::vector<Token> &tokens,
              std::vector<File> &files);

} // namespace relaxcc
