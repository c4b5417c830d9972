%{
#include <hil/esp.h>

static void glue_progress(void *user, hil_esp_phase phase, uint64_t done, uint64_t total)
{
    glue_call(user, "(sKK)", hil_esp_phase_name(phase), (unsigned long long)done,
              (unsigned long long)total);
}
%}

%typemap(in) (hil_esp_progress_fn progress, void *user) {
    $1 = $input == Py_None ? NULL : glue_progress;
    $2 = $input;
}

%include "hil/esp/config.h"
%include "hil/esp/loader.h"
%include "hil/esp/write.h"
