/* power RAIL: prints the seconds per switch, first unlocked and then under one lock. */
#include <hil/power.h>
#include <stdio.h>

#define SWITCHES 1000

static hil_result time_switches(hil_rail *rail, hil_error **error)
{
    hil_result result = HIL_OK;
    hil_time began = hil_now();
    for (int i = 0; i < SWITCHES && result == HIL_OK; i++)
        result = hil_rail_switch(rail, i % 2, hil_deadline_in(10 * HIL_SECOND, NULL), error);
    printf("%.9f\n", (double)(hil_now() - began) / HIL_SECOND / SWITCHES);
    return result;
}

int main(int argc, char **argv)
{
    hil_error *error = NULL;
    hil_rail *rail = NULL;
    if (argc != 2)
        return 2;
    if (hil_rail_open(argv[1], NULL, &rail, &error) == HIL_OK &&
        time_switches(rail, &error) == HIL_OK &&
        hil_rail_lock(rail, hil_deadline_in(10 * HIL_SECOND, NULL), &error) == HIL_OK)
        time_switches(rail, &error);
    hil_rail_close(rail);
    fputs(hil_error_message(error), stderr);
    int status = hil_blame_exit_status(hil_error_blame(error));
    hil_error_free(error);
    return status;
}
