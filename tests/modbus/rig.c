#include "modbus/rig.h"
#include <fcntl.h>
#include <stdlib.h>

int open_pty(hil_port **port)
{
    int far = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(far >= 0 && unlockpt(far) == 0);
    hil_deadline deadline = hil_deadline_in(10 * HIL_SECOND, NULL);
    assert_int_equal(hil_port_open(ptsname(far), NULL, port, deadline, NULL), HIL_OK);
    return far;
}

unsigned pick(uint64_t *state, unsigned limit)
{
    *state = *state * 6364136223846793005 + 1442695040888963407;
    return (unsigned)((*state >> 32) * limit >> 32);
}
