#include "base/json.h"
#include "base/text.h"
#include "base/util.h"
#include <errno.h>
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

static void drop_if(int failed, json_t **container)
{
    if (!failed)
        return;
    json_decref(*container);
    *container = NULL;
}

void hili_json_push(json_t **array, json_t *value)
{
    drop_if(json_array_append_new(*array, value), array);
}

void hili_json_put(json_t **object, const char *key, json_t *value)
{
    drop_if(json_object_set_new(*object, key, value), object);
}

void hili_json_merge(json_t **object, json_t *value)
{
    drop_if(json_object_update_new(*object, value), object);
}

typedef struct source {
    const char *at, *end;
    bool starved;
} source;

/* Only errno tells of a failed allocation, and jansson clears it at each number. */
static size_t next_byte(void *into, size_t capacity, void *user)
{
    (void)capacity;
    source *from = user;
    from->starved |= errno == ENOMEM;
    if (from->starved || from->at == from->end)
        return 0;
    *(char *)into = *from->at++;
    return 1;
}

hil_result hili_json_parse(const void *text, size_t size, size_t flags, json_error_t *why,
                           json_t **out, hil_error **error)
{
    source from = {text, (const char *)text + size, false};
    errno = 0;
    json_t *value = json_load_callback(next_byte, &from, flags, why);
    if (from.starved || errno == ENOMEM) {
        json_decref(value);
        return FAIL_MEMORY(error);
    }
    *out = value;
    return HIL_OK;
}

json_t *hili_json_reread(const char *text)
{
    json_t *value = NULL;
    if (text)
        hili_json_parse(text, strlen(text), JSON_DECODE_ANY, NULL, &value, NULL);
    return value;
}

static int add_piece(const char *text, size_t size, void *into)
{
    hili_buffer_add(into, text, size);
    return 0;
}

char *hili_json_dump(const json_t *value, size_t flags)
{
    hili_buffer text = {0};
    if (json_dump_callback(value, add_piece, &text, flags) || text.failed)
        hili_buffer_free(&text);
    return (char *)text.data;
}

hil_result hili_json_finish(json_t *value, char **out_text, hil_error **error)
{
    char *text = hili_json_dump(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
    json_decref(value);
    if (!text)
        return FAIL_MEMORY(error);
    *out_text = text;
    return HIL_OK;
}

void hili_json_add(hili_buffer *into, json_t *value)
{
    if (json_dump_callback(value, add_piece, into, JSON_ENCODE_ANY | JSON_REAL_PRECISION(12)))
        into->failed = true;
    json_decref(value);
}
