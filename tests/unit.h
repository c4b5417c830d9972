/* cmocka, after the headers that it needs. */
#ifndef TESTS_UNIT_H
#define TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <hil/base.h>
#include <string.h>

/* Checks that `call`, which was given `&error`, fails like this. Clears the error. */
#define assert_fails(call, error, code, blame, text)                                               \
    do {                                                                                           \
        assert_int_equal(call, code);                                                              \
        assert_int_equal(hil_error_code(error), code);                                             \
        assert_int_equal(hil_error_blame(error), blame);                                           \
        if (!strstr(hil_error_message(error), text))                                               \
            fail_msg("'%s' lacks '%s'", hil_error_message(error), text);                           \
        hil_error_clear(&(error));                                                                 \
    } while (0)

#endif
