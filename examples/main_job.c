/* The main job in C: main_job PORT BUILD_DIR TEXT
 *
 *     cc main_job.c $(pkg-config --cflags --libs libhil) -o main_job
 */
#include <hil/hil.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("usage: main_job PORT BUILD_DIR TEXT\n", stderr);
        return hil_blame_exit_status(HIL_BLAME_USAGE);
    }
    hil_deadline deadline = hil_deadline_in(300 * HIL_SECOND, NULL);
    hil_error *error = NULL;
    hil_plan *plan = NULL;
    hil_esp_job *job = NULL;
    hil_boot_check *check = NULL;
    hil_port *port = NULL;
    hil_stream *stream = NULL;
    hil_flash *flash = NULL;

    /* Every call gives HIL_OK, which is 0, or fills in `error`. The job is checked, and starts
     * compressing, before the port is opened. */
    if (hil_plan_new(&plan, &error) || hil_plan_add_path(plan, argv[2], &error) ||
        hil_esp_job_new(plan, NULL, &job, &error) || hil_boot_check_new(&check, &error) ||
        hil_boot_check_until(check, HIL_LITERAL, argv[3], strlen(argv[3]), &error) ||
        hil_port_open(argv[1], NULL, &port, deadline, &error) ||
        hil_stream_open(port, NULL, &stream, &error) ||
        hil_flash_new(argv[1], NULL, &flash, &error))
        goto done;
    hil_flash_attach(flash, stream, NULL);
    if (hil_flash_run(flash, job, check, deadline, &error) == HIL_OK)
        puts(hil_flash_get_result(flash)->summary);

done:
    if (error)
        fprintf(stderr, "%s: %s\n", hil_blame_name(hil_error_blame(error)),
                hil_error_message(error));
    int status = hil_blame_exit_status(hil_error_blame(error));
    hil_flash_free(flash);
    hil_stream_close(stream);
    hil_port_close(port);
    hil_boot_check_free(check);
    hil_esp_job_free(job);
    hil_plan_free(plan);
    hil_error_free(error);
    return status;
}
