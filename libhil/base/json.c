#include "base/json.h"
#include "base/text.h"
#include "base/util.h"
#include <string.h>

json_t *hili_json_bytes(const void *data, size_t size)
{
    hili_buffer text = {0};
    hili_text_add_printable(&text, data, size);
    json_t *value = text.failed ? NULL : json_stringn_nocheck(hili_buffer_text(&text), text.size);
    hili_buffer_free(&text);
    return value;
}

json_t *hili_json_text(const char *text)
{
    return text ? hili_json_bytes(text, strlen(text)) : json_null();
}

hil_result hili_json_finish(json_t *value, char **out_text, hil_error **error)
{
    char *text = value ? json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(12)) : NULL;
    json_decref(value);
    if (!text)
        return FAIL_MEMORY(error);
    *out_text = text;
    return HIL_OK;
}

static int add_piece(const char *text, size_t size, void *into)
{
    hili_buffer_add(into, text, size);
    return 0;
}

void hili_json_add(hili_buffer *into, json_t *value)
{
    if (json_dump_callback(value, add_piece, into, JSON_ENCODE_ANY | JSON_REAL_PRECISION(12)))
        into->failed = true;
    json_decref(value);
}
