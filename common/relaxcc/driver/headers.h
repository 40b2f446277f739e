// Names the library that a header belongs to, when it is one of those that relaxcc lacks.
// Each of these throws a Refusal if it finds such a header.
#pragma once

#include "../translator/source.h"

namespace relaxcc {

// For a machine with a CUDA Toolkit, where the preprocessor finds the header.
void refuse_toolkit_headers(const Source &source);
// For one without. `errors` is what the preprocessor said.
void refuse_missing_headers(std::string_view errors);

} // namespace relaxcc
