#include "base/redact.h"
#include "base/util.h"
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void mask(char *from, const char *to)
{
    memset(from, '*', (size_t)(to - from));
}

static char *find(char *from, char *to, const char *any)
{
    while (from < to && !(*from && strchr(any, *from)))
        from++;
    return from;
}

static bool ends_with(const char *from, const char *to, const char *suffix)
{
    size_t size = strlen(suffix);
    return (size_t)(to - from) >= size && strncasecmp(to - size, suffix, size) == 0;
}

static bool names_a_secret(const char *from, const char *to)
{
    static const char *const endings[] = {"pass", "password", "passwd", "passphrase", "pwd",
                                          "psk",  "token",    "secret", "key",        "auth"};
    for (size_t i = 0; i < COUNT(endings); i++)
        if (ends_with(from, to, endings[i]))
            return true;
    return false;
}

bool hili_is_secret_name(const char *name)
{
    return names_a_secret(name, name + strlen(name));
}

/* Nothing tells a webhook's path from another, so all go, but for the name of an image or a page.
 */
static void mask_web_path(char *path, char *end)
{
    char *query = find(path, end, "?#");
    char *last = query;
    if (ends_with(path, query, ".bin") || ends_with(path, query, ".html"))
        last = memrchr(path, '/', (size_t)(query - path));
    if (last > path)
        mask(path + 1, last);
    if (query < end)
        mask(query + 1, end);
}

static void mask_options(char *from, char *end)
{
    for (char *name = find(from, end, "?"), *next; name < end; name = next) {
        next = find(name + 1, end, "&");
        char *equals = find(name, next, "=");
        if (equals < next && names_a_secret(name, equals))
            mask(equals + 1, next);
    }
}

/* `address` follows the "://". A password may hold an unescaped '/' or '@', and a web path an '@',
 * so the last '@' ends the login and a web path starts at the first '/', whichever hides more. */
static void mask_uri(const char *text, char *address, char *end)
{
    static const char *const web[] = {"http://", "https://", "ws://", "wss://"};
    char *at = memrchr(address, '@', (size_t)(end - address));
    for (size_t i = 0; i < COUNT(web); i++)
        if (ends_with(text, address, web[i]))
            mask_web_path(find(address, end, "/?#"), end);
    mask_options(address, end);
    if (at && !ends_with(text, address, "file://"))
        mask(address, at);
}

static bool ends_uri(unsigned char byte)
{
    return byte <= ' ' || byte == '"' || byte == '\\' || byte == '<' || byte == '>';
}

size_t hili_redact(char *text, size_t size, bool more)
{
    char *limit = text + size;
    for (char *end = text, *found; (found = memmem(end, (size_t)(limit - end), "://", 3));) {
        char *address = found + 3;
        for (end = address; end < limit && !ends_uri((unsigned char)*end);)
            end++;
        if (end == limit && more)
            return (size_t)(address - text);
        /* A list of URIs may have no spaces in it. */
        for (char *next; (next = memmem(address, (size_t)(end - address), "://", 3));) {
            char *scheme = next;
            while (scheme > address && !strchr(",;'|", scheme[-1]))
                scheme--;
            if (scheme == address)
                break;
            mask_uri(text, address, scheme - 1);
            address = next + 3;
        }
        mask_uri(text, address, end);
    }
    return SIZE_MAX;
}

void hili_redact_argument(char *word, const char *before)
{
    char *end = word + strlen(word), *equals = find(word, end, "= "), *scheme = strstr(word, "://");
    if (before[0] == '-' && !strchr(before, '=') && hili_is_secret_name(before))
        mask(word, end);
    else if (*equals == '=' && names_a_secret(word, equals))
        mask(equals + 1, end);
    else if (scheme && find(word, scheme, " ") == scheme)
        mask_uri(word, scheme + 3, end);
}

hil_result hil_text_redact(const char *text, char **out_text, hil_error **error)
{
    char *copy = strdup(text ? text : "");
    if (!copy)
        return FAIL_MEMORY(error);
    hili_redact(copy, strlen(copy), false);
    *out_text = copy;
    return HIL_OK;
}
