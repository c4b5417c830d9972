#include "power/library.h"

#include "base/util.h"
#include <dlfcn.h>
#include <string.h>

hil_result hili_library_load(const char *soname, const char *const *names, void *table,
                             hil_error **error)
{
    /* Never unloaded: these libraries start threads and register exit handlers. */
    void *library = dlopen(soname, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
    if (!library)
        return FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_RIG, "this needs %s installed: %s",
                    soname, dlerror());
    hil_result result = HIL_OK;
    for (size_t i = 0; names[i] && result == HIL_OK; i++) {
        void *function = dlsym(library, names[i]);
        memcpy((char *)table + i * sizeof function, (const void *)&function, sizeof function);
        if (!function)
            result = FAIL(error, HIL_ERR_UNSUPPORTED, HIL_BLAME_RIG, "%s is too old: it has no %s",
                          soname, names[i]);
    }
    dlclose(library);
    return result;
}
