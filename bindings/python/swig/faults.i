%{
#include <hil/board.h>
#include <hil/rig/evidence.h>

/* The exception itself is raised when the wait ends. */
static hil_result outcome_in_python(hil_deadline deadline, hil_error **error)
{
    if (hil_deadline_check(deadline) != HIL_ERR_CANCELLED)
        return HIL_OK;
    return hil_error_set(error, HIL_ERR_CANCELLED, HIL_BLAME_UNKNOWN, "the caller's step failed");
}

static hil_result start_in_python(void *user, hil_deadline deadline, hil_error **error)
{
    glue_call(((PyObject **)user)[0], "()");
    return outcome_in_python(deadline, error);
}

static hil_result check_in_python(void *user, hil_deadline deadline, hil_error **error)
{
    glue_call(((PyObject **)user)[1], "()");
    return outcome_in_python(deadline, error);
}

static hil_result offer_in_python(void *user, const void *data, size_t size, hil_deadline deadline,
                                  hil_error **error)
{
    PyGILState_STATE state = PyGILState_Ensure();
    glue_call(user, "(N)", PyBytes_FromStringAndSize(data, (Py_ssize_t)size));
    PyGILState_Release(state);
    return outcome_in_python(deadline, error);
}
%}

%hil_out_record(hil_boot)
%hil_out_record(hil_damage)
%hil_out_record(hil_draw)
%hil_out_record(hil_slots)
%hil_out_record(hil_trend)

/* A sink is a hil_series, or None. */
%typemap(in) (hil_sample_fn sink, void *user) {
    if (!SWIG_IsOK(SWIG_ConvertPtr($input, &$2, $descriptor(hil_series *), 0)))
        SWIG_exception_fail(SWIG_TypeError, "expected a hil_series");
    $1 = $2 ? hil_series_sink : NULL;
}

/* Python keeps a draw as numbers, which may be an instrument's. */
%typemap(in) const hil_draw *draw (hil_draw given = {0}) {
    if (!PyArg_ParseTuple($input, "dddddd", &given.seconds, &given.volts, &given.amps,
                          &given.peak_amps, &given.coulombs, &given.longest_gap))
        SWIG_fail;
    $1 = &given;
}

/* Python reads the slots as JSON. */
%ignore hil_slot;
%ignore hil_slots::apps;

%include "hil/board/trigger.h"
%include "hil/board/restart.h"
%include "hil/board/draw.h"
%include "hil/board/soak.h"
%include "hil/board/storage.h"
%include "hil/board/ota.h"

/* What the headers keep from SWIG. The caller keeps each callable alive. */
%inline %{
static hil_result trigger_repeat(hil_trigger *trigger, uint32_t first, uint32_t count,
                                 hil_time each, PyObject *start, PyObject *check,
                                 hil_deadline deadline, hil_error **error)
{
    PyObject *steps[] = {start, check};
    return hil_trigger_repeat(trigger, first, count, each, start == Py_None ? NULL : start_in_python,
                              check_in_python, steps, deadline, error);
}

static hil_result ota_new(hil_stream *port, hil_console *console, const hil_esp_config *config,
                          hil_proxy *proxy, PyObject *offer, hil_ota **out, hil_error **error)
{
    return hil_ota_new(port, console, config, proxy, offer_in_python, offer, out, error);
}
%}
