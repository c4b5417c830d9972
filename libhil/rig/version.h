/* Firmware versions: dotted numbers, after an optional "v". */
#ifndef HILI_RIG_VERSION_H
#define HILI_RIG_VERSION_H

#include <stdbool.h>

/* A bare commit hash, which is what an untagged build announces, is no version. */
bool hili_version_is_valid(const char *version);
/* As strcmp(). "1.2-rc1" comes before "1.2"; "1.2-5-gabc", "1.2-dirty" and "1.2+7" equal it. */
int hili_version_compare(const char *a, const char *b);

#endif
