%{
#include <hil/board.h>
%}

%typemap(in) (hil_flash *const *flashes, size_t count) (hil_flash **list = NULL) {
    Py_ssize_t count = PyTuple_Size($input);
    if (count < 0)
        SWIG_fail;
    list = calloc((size_t)count + 1, sizeof *list);
    if (!list)
        SWIG_exception_fail(SWIG_MemoryError, "out of memory");
    for (Py_ssize_t i = 0; i < count; i++)
        if (!SWIG_IsOK(SWIG_ConvertPtr(PyTuple_GET_ITEM($input, i), (void **)&list[i],
                                       $descriptor(hil_flash *), SWIG_POINTER_NO_NULL)))
            SWIG_exception_fail(SWIG_TypeError, "expected a tuple of hil_flash");
    $1 = list;
    $2 = (size_t)count;
}
%typemap(freearg) (hil_flash *const *flashes, size_t count) "free(list$argnum);"

%include "hil/board/boot.h"
%include "hil/board/flash.h"
