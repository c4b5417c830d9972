/**
 * @file
 * Espressif's serial loader: reset a chip into it, then write, verify, read and erase its flash.
 *
 * @code
 * hil_esp_job_new(plan, config, &job, &error);     // checks the plan, starts compressing
 * hil_esp_new(stream, config, &esp, &error);
 * hil_esp_write(esp, job, deadline, &error);       // connects first
 * hil_esp_finish(esp, &boot_offset, &started, deadline, &error);
 * @endcode
 */
#ifndef HIL_ESP_H
#define HIL_ESP_H

#include <hil/esp/config.h>
#include <hil/esp/loader.h>
#include <hil/esp/write.h>

#endif
