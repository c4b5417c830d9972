%{
#include <hil/console.h>
%}

%hil_out_record(hil_boot)

%include "hil/console/expect.h"
%include "hil/console/watch.h"
%include "hil/console/session.h"
%include "hil/console/unity.h"

%{
static hil_result reset_in_python(void *user, hil_deadline deadline, hil_error **error)
{
    glue_call(user, "()");
    if (hil_deadline_check(deadline) != HIL_ERR_CANCELLED)
        return HIL_OK;
    return hil_error_set(error, HIL_ERR_CANCELLED, HIL_BLAME_RIG, "the board could not be reset");
}
%}

/* What the headers keep from SWIG, in shapes that it can carry. */
%inline %{
/* `reset` is a callable, which the caller keeps alive, or None. */
static hil_result unity_add_board(hil_unity *unity, hil_console *console, PyObject *reset,
                                  hil_error **error)
{
    return hil_unity_add_board(unity, console, reset == Py_None ? NULL : reset_in_python, reset,
                               error);
}
%}

/* A whole match in one call, which keeps the GIL: this lies between a line and its waiter. */
%nothread expect_result;
%inline %{
static PyObject *expect_result(const hil_expect *expect, int pattern, bool text)
{
    const hil_match *match = hil_expect_match(expect, (size_t)pattern);
    PyObject *groups = PyTuple_New((Py_ssize_t)match->group_count);
    for (size_t i = 0; groups && i < match->group_count; i++) {
        const void *data;
        size_t size;
        PyObject *group =
            hil_expect_group(expect, (size_t)pattern, i, &data, &size, NULL) ? Py_BuildValue("")
            : text ? PyUnicode_DecodeUTF8(data, (Py_ssize_t)size, "backslashreplace")
                   : PyBytes_FromStringAndSize(data, (Py_ssize_t)size);
        if (group)
            PyTuple_SET_ITEM(groups, i, group);
        else
            Py_CLEAR(groups);
    }
    return Py_BuildValue("iKKKIN", pattern, (unsigned long long)match->start,
                         (unsigned long long)match->end,
                         (unsigned long long)hil_expect_origin(expect), hil_expect_gaps(expect),
                         groups);
}
%}
