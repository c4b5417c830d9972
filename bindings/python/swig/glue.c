#include "glue.h"

/* The innermost wait on this thread. */
static _Thread_local glue_wait *current;

PyObject *glue_text(const char *text)
{
    if (!text)
        Py_RETURN_NONE;
    return PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "backslashreplace");
}

PyObject *glue_seconds(hil_time time)
{
    return PyFloat_FromDouble((double)time / HIL_SECOND);
}

static hil_time to_time(double seconds)
{
    const double most = 9e9; /* what hil_time can hold */
    return (hil_time)llround(fmax(-most, fmin(seconds, most)) * HIL_SECOND);
}

bool glue_time(PyObject *seconds, hil_time *out)
{
    double value = PyFloat_AsDouble(seconds);
    if (isnan(value))
        PyErr_SetString(PyExc_ValueError, "a time cannot be NaN");
    *out = to_time(value);
    return !PyErr_Occurred();
}

PyObject *glue_exception(const hil_error *failure)
{
    if (!failure)
        Py_RETURN_NONE;
    PyObject *module = PyImport_ImportModule("hil.errors");
    if (!module)
        return NULL;
    PyObject *exception =
        PyObject_CallMethod(module, "_from_c", "Nssi", glue_text(hil_error_message(failure)),
                            hil_blame_name(hil_error_blame(failure)),
                            hil_result_name(hil_error_code(failure)), hil_error_errno(failure));
    Py_DECREF(module);
    return exception;
}

/* Takes over `exception`. */
static void throw(PyObject *exception)
{
    PyErr_Restore(Py_NewRef(Py_TYPE(exception)), exception, PyException_GetTraceback(exception));
}

void glue_raise(const hil_error *failure)
{
    PyObject *exception = PyErr_Occurred() || !failure ? NULL : glue_exception(failure);
    if (exception)
        throw(exception);
}

PyObject *glue_append(PyObject *results, PyObject *item)
{
    if (!item || results == Py_None) {
        Py_DECREF(results);
        return item;
    }
    if (!PyList_CheckExact(results))
        return Py_BuildValue("[NN]", results, item);
    if (PyList_Append(results, item))
        Py_CLEAR(results);
    Py_DECREF(item);
    return results;
}

/* Moves the pending exception into `wait`, and cancels it. */
static void keep_exception(glue_wait *wait)
{
    PyObject *type;
    PyObject *value;
    PyObject *traceback;
    PyErr_Fetch(&type, &value, &traceback);
    PyErr_NormalizeException(&type, &value, &traceback);
    if (traceback)
        PyException_SetTraceback(value, traceback);
    Py_XDECREF(type);
    Py_XDECREF(traceback);
    Py_XSETREF(wait->raised, value);
    hil_cancel_request(wait->cancel);
}

static void run_signal_handlers(void *user)
{
    PyGILState_STATE state = PyGILState_Ensure();
    if (PyErr_CheckSignals())
        keep_exception(user);
    PyGILState_Release(state);
}

hil_deadline glue_wait_begin(glue_wait *wait, double seconds, hil_cancel *cancel)
{
    wait->cancel = cancel;
    wait->outer = current;
    current = wait;
    /* Python runs handlers on the main thread only; others have nothing to wake for. */
    if (gettid() == getpid())
        hil_cancel_set_check(cancel, run_signal_handlers, wait);
    return hil_deadline_in(to_time(isnan(seconds) ? 0 : seconds), cancel);
}

/* Runs when the interpreter is next between two instructions. */
static int throw_later(void *exception)
{
    throw(exception);
    return -1;
}

void glue_wait_end(glue_wait *wait, bool failed)
{
    if (!wait->cancel)
        return;
    current = wait->outer;
    hil_cancel_set_check(wait->cancel, NULL, NULL);
    if (!wait->raised)
        return;
    /* A call that finished all the same may have made something, which must reach its owner. */
    if (failed) {
        throw(wait->raised);
    } else if (gettid() != getpid() || Py_AddPendingCall(throw_later, wait->raised)) {
        throw(wait->raised);
        PyErr_WriteUnraisable(NULL);
    }
}

PyObject *glue_ask(PyObject *callable, const char *format, va_list values)
{
    PyObject *arguments = Py_VaBuildValue(format, values);
    PyObject *result = arguments ? PyObject_CallObject(callable, arguments) : NULL;
    if (!result && current)
        keep_exception(current);
    else if (!result)
        PyErr_WriteUnraisable(callable);
    Py_XDECREF(arguments);
    return result;
}

void glue_call(PyObject *callable, const char *format, ...)
{
    PyGILState_STATE state = PyGILState_Ensure();
    va_list values;
    va_start(values, format);
    Py_XDECREF(glue_ask(callable, format, values));
    va_end(values);
    PyGILState_Release(state);
}

void glue_log(void *user, hil_log_level level, const char *message)
{
    glue_call(user, "(iO&)", (int)level, glue_text, message);
}
