#include "format/lines.h"

#include "base/util.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <string.h>

static hil_result add_utf16(const void *data, size_t size, hili_buffer *text, hil_error **error)
{
    size_t room = size * 2;
    if (!hili_buffer_reserve(text, room))
        return FAIL_MEMORY(error);
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return FAIL_ERRNO(error, errno, HIL_BLAME_RIG,
                          "this system cannot read UTF-16; save the file as UTF-8");
    char *from = (char *)data;
    char *to = (char *)text->data;
    size_t converted = iconv(converter, &from, &size, &to, &room);
    iconv_close(converter);
    text->size = (size_t)(to - (char *)text->data);
    return converted == (size_t)-1 ? FAIL_USAGE(error, "not valid UTF-16 text") : HIL_OK;
}

static void tidy(hili_buffer *text)
{
    uint8_t *bytes = text->data;
    size_t kept = 0;
    bytes[text->size] = '\0';
    for (size_t i = strncmp((char *)bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; i < text->size; i++) {
        uint8_t byte = bytes[i];
        if (byte == '\r') {
            byte = '\n';
            i += bytes[i + 1] == '\n';
        } else if (byte == 0xC2 && bytes[i + 1] == 0xA0) {
            byte = ' ';
            i++;
        }
        bytes[kept++] = byte;
    }
    bytes[kept] = '\0';
    text->size = kept;
}

hil_result hili_lines_decode(const void *data, size_t size, hili_buffer *text, hil_error **error)
{
    uint16_t mark = size >= 2 ? hili_le16(data) : 0;
    if (mark == 0xFEFF || mark == 0xFFFE)
        TRY(add_utf16(data, size, text, error));
    else
        hili_buffer_add(text, data, size);
    if (!hili_buffer_reserve(text, 1))
        return FAIL_MEMORY(error);
    if (memchr(text->data, '\0', text->size))
        return FAIL_USAGE(error, "not UTF-8 text: it holds NUL bytes");
    tidy(text);
    return HIL_OK;
}

char *hili_lines_trim(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    char *end = text + strlen(text);
    while (end > text && isspace((unsigned char)end[-1]))
        *--end = '\0';
    return text;
}

char *hili_lines_next(char **rest)
{
    char *line = strsep(rest, "\n");
    return line ? hili_lines_trim(line) : NULL;
}

hil_result hili_lines_finish(hili_buffer *text, char **out_text, hil_error **error)
{
    hil_result result =
        text->failed ? FAIL_MEMORY(error)
                     : hil_text_printable(hili_buffer_text(text), text->size, out_text, error);
    hili_buffer_free(text);
    return result;
}
