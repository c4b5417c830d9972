/* The back ends' libraries are loaded on first use, so that a program pays only for the rails that
 * it switches: libcurl alone brings some thirty libraries with it. */
#ifndef HILI_POWER_LIBRARY_H
#define HILI_POWER_LIBRARY_H

#include <hil/base.h>

/* Given a macro LIST(X) that applies X to each function's name, `struct { LIST(HILI_POINTER) }`
 * has a member of that name and type for each, and HILI_LOAD() fills one. */
#define HILI_POINTER(name) __typeof__(name) *(name);
#define HILI_NAME(name) #name,
#define HILI_LOAD(soname, LIST, table, error)                                                      \
    hili_library_load(soname, (const char *const[]){LIST(HILI_NAME) NULL}, table, error)

hil_result hili_library_load(const char *soname, const char *const *names, void *table,
                             hil_error **error);

#endif
