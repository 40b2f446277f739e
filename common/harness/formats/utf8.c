#include "common/harness/formats/utf8.h"

#include <iconv.h>
#include <string.h>

bool is_utf8(const char *name) {
    char wide[2000], *from = (char *)name, *to = wide;
    size_t left = strlen(name), room = sizeof wide;
    iconv_t converter = iconv_open("UTF-16LE", "UTF-8");
    iconv(converter, &from, &left, &to, &room);
    iconv_close(converter);
    return left == 0;
}
