#include "modbus/names.h"
#include "base/util.h"
#include <hil/modbus/map.h>
#include <string.h>

void hili_modbus_key(const char *text, size_t size, char key[HILI_MODBUS_KEY_SIZE])
{
    size_t length = 0;
    for (size_t i = 0; i < size && length < HILI_MODBUS_KEY_SIZE - 1; i++) {
        char letter = (char)(text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i]);
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter & 0x80)
            key[length++] = letter;
    }
    key[length] = 0;
}

int hili_modbus_lookup(const char *text, const char *const *entries, size_t count)
{
    char key[HILI_MODBUS_KEY_SIZE];
    hili_modbus_key(text ? text : "", text ? strlen(text) : 0, key);
    size_t length = strlen(key);
    for (size_t i = 0; i < count && length; i++)
        for (const char *at = entries[i]; at && (at = strstr(at, key)); at++)
            if ((at == entries[i] || at[-1] == ' ') && (!at[length] || at[length] == ' '))
                return (int)i;
    return -1;
}

const char *hil_modbus_table_name(hil_modbus_table table)
{
    static const char *const names[] = {"coil", "discrete", "holding", "input"};
    return (unsigned)table < COUNT(names) ? names[table] : "unknown";
}

hil_result hil_modbus_table_parse(const char *text, hil_modbus_table *out, hil_error **error)
{
    static const char *const names[] = {
        "coil coils co c 0x 0xxxx coilstatus discreteoutput discreteoutputs do outputcoil",
        "discrete discretes di 1x 1xxxx discreteinput discreteinputs inputstatus digitalinput",
        "holding hr h 4x 4xxxx holdingregister holdingregisters holdingreg holdingregs hreg",
        "input ir 3x 3xxxx inputregister inputregisters inputreg inputregs ireg",
    };
    int found = hili_modbus_lookup(text, names, COUNT(names));
    if (found < 0)
        return FAIL_USAGE(error, "'%s' is not a table; use coil, discrete, holding or input",
                          text ? text : "");
    *out = (hil_modbus_table)found;
    return HIL_OK;
}

int hili_modbus_table_in(const char *text, size_t size)
{
    static const char *const phrases[] = {"coils", "discreteinputs", "holdingregisters",
                                          "inputregisters"};
    char key[HILI_MODBUS_KEY_SIZE];
    hil_modbus_table table;
    hili_modbus_key(text, MIN(size, strcspn(text, "([:")), key);
    const char *words = key + strspn(key, "0123456789");
    if (strlen(words) > 2 && strcmp(words, "input") != 0 &&
        hil_modbus_table_parse(words, &table, NULL) == HIL_OK)
        return (int)table;
    /* Among other words, "coils" may be a product's, so it counts for as little as two tables. */
    hili_modbus_key(text, size, key);
    int found = -1;
    for (int i = 0; i < (int)COUNT(phrases); i++)
        if (strstr(key, phrases[i]))
            found = found == -1 ? i : HIL_MODBUS_COILS;
    bool both = strstr(key, "holding") && strstr(key, "input");
    return found == HIL_MODBUS_COILS || both ? -1 : found;
}

hil_result hil_modbus_addressing_parse(const char *text, hil_modbus_addressing *out,
                                       hil_error **error)
{
    static const char *const names[] = {NULL, "zerobased 0based zero 0", "onebased 1based one 1",
                                        "modicon plc 40001 400001"};
    int found = hili_modbus_lookup(text, names, COUNT(names));
    if (found < 0)
        return FAIL_USAGE(error, "'%s' is not an addressing; use zero-based, one-based or modicon",
                          text ? text : "");
    *out = (hil_modbus_addressing)found;
    return HIL_OK;
}

hil_result hil_modbus_order_parse(const char *text, hil_modbus_order *out, hil_error **error)
{
    static const char *const names[] = {
        NULL,
        "abcd abcdefgh ab big bigendian be highfirst highwordfirst highlow hilo hl msw mswfirst "
        "msbfirst mswlsw",
        "cdab ghefcdab little littleendian le lowfirst lowwordfirst lowhigh lohi lh lsw lswfirst "
        "lswmsw swap swapped wordswap wordswapped",
        "badc badcfehg ba byteswap byteswapped",
        "dcba hgfedcba",
    };
    int found = hili_modbus_lookup(text, names, COUNT(names));
    if (found < 0)
        return FAIL_USAGE(error,
                          "'%s' is not a word order; use ABCD (high word first), CDAB (low word "
                          "first), BADC or DCBA",
                          text ? text : "");
    *out = (hil_modbus_order)found;
    return HIL_OK;
}

const char *hil_modbus_exception_name(unsigned code)
{
    static const char *const names[] = {
        [1] = "illegal function",
        [2] = "illegal data address",
        [3] = "illegal data value",
        [4] = "device failure",
        [5] = "acknowledge",
        [6] = "device busy",
        [7] = "negative acknowledge",
        [8] = "memory parity error",
        [10] = "gateway path unavailable",
        [11] = "gateway target failed to respond",
    };
    return code < COUNT(names) && names[code] ? names[code] : "not a standard code";
}
