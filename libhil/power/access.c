#include "power/access.h"

#include "base/util.h"
#include <errno.h>
#include <fcntl.h>
#include <hil/usb.h>
#include <stdlib.h>

hil_result hili_rail_access_error(const char *path, int number, hil_error **error)
{
    char *advice = NULL;
    if ((number != EACCES && number != EPERM) ||
        hil_usb_explain_access(path, &advice, NULL) != HIL_OK)
        return FAIL_ERRNO(error, number, HIL_BLAME_RIG, "cannot open %s", path);
    hil_error_set(error, HIL_ERR_PERMISSION, HIL_BLAME_RIG, "may not open %s: %s", path, advice);
    free(advice);
    return HIL_ERR_PERMISSION;
}

hil_result hili_rail_open_node(const char *path, int *out, hil_error **error)
{
    int fd = open(path, O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (fd < 0)
        return hili_failure(hili_rail_access_error(path, errno, error));
    *out = fd;
    return HIL_OK;
}
