/* What the typemaps call. All of it needs the GIL, except where noted. */
#ifndef GLUE_H
#define GLUE_H

#include <Python.h>
#include <hil/base.h>

/* The hil.Error for `failure`, or None for NULL. */
PyObject *glue_exception(const hil_error *failure);
/* Raises `failure`, unless an exception such as KeyboardInterrupt is on its way. */
void glue_raise(const hil_error *failure);
/* Adds `item` to a call's results. Takes over both. */
PyObject *glue_append(PyObject *results, PyObject *item);
PyObject *glue_text(const char *text);
PyObject *glue_seconds(hil_time time);
bool glue_time(PyObject *seconds, hil_time *out);

/* While C waits, Python's signal handlers run; one that raises cancels the wait. */
typedef struct glue_wait {
    hil_cancel *cancel;
    PyObject *raised;
    struct glue_wait *outer;
} glue_wait;

hil_deadline glue_wait_begin(glue_wait *wait, double seconds, hil_cancel *cancel);
/* Raises what a signal handler raised, if anything. */
void glue_wait_end(glue_wait *wait, bool failed);

/* Calls `callable` from any thread, without the GIL, with Py_BuildValue() arguments in "(...)". An
 * exception cancels the calling thread's wait and comes out of it, or else is reported as lost. */
void glue_call(PyObject *callable, const char *format, ...);
/* The same with the GIL held, for its result: NULL after an exception. */
PyObject *glue_ask(PyObject *callable, const char *format, va_list values);
/* A hil_log_fn that calls `user` with the level and the message. */
void glue_log(void *user, hil_log_level level, const char *message);

#endif
