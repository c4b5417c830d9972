/* Masks the secrets in URIs with '*', in place, so that offsets and JSON stay valid. */
#ifndef HILI_BASE_REDACT_H
#define HILI_BASE_REDACT_H

#include <hil/base.h>

/* Masks every URI in a text. Returns the index just after the "://" of one that runs up to the end,
 * and so may go on in later bytes; or else SIZE_MAX. With `more`, that one is left as it is. */
size_t hili_redact(char *text, size_t size, bool more);
/* Masks a word of a command line, where a password may hold any character, and where a secret may
 * also follow an option's or a variable's name. `before` is the word before it, or "". */
void hili_redact_argument(char *word, const char *before);
/* Whether an option or a setting of this name holds a secret, as `password` and `api_key` do. */
bool hili_is_secret_name(const char *name);

#endif
