#include "rig/version.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The least that git abbreviates a hash to. */
enum { HASH_DIGITS = 7 };

static const char *numbers(const char *version)
{
    return version + (*version == 'v' || *version == 'V');
}

bool hili_version_is_valid(const char *version)
{
    size_t hex = strspn(version, "0123456789abcdef");
    bool dated =
        hex == strlen("20270104") && strspn(version, "0123456789") == hex && *version == '2';
    bool hash = hex >= HASH_DIGITS && version[hex] != '.' && !dated;
    return isdigit((unsigned char)*numbers(version)) && !hash;
}

static unsigned long long next_number(const char **text)
{
    if (!isdigit((unsigned char)**text))
        return 0;
    char *end = NULL;
    unsigned long long number = strtoull(*text, &end, 10);
    *text = end + (*end == '.');
    return number;
}

static bool is_prerelease(const char *suffix)
{
    suffix += *suffix == '-';
    return isalpha((unsigned char)*suffix) && strcmp(suffix, "dirty") != 0;
}

int hili_version_compare(const char *a, const char *b)
{
    a = numbers(a);
    b = numbers(b);
    while (isdigit((unsigned char)*a) || isdigit((unsigned char)*b)) {
        unsigned long long first = next_number(&a), second = next_number(&b);
        if (first != second)
            return first < second ? -1 : 1;
    }
    if (is_prerelease(a) && is_prerelease(b))
        return strverscmp(a, b);
    return (int)is_prerelease(b) - (int)is_prerelease(a);
}
