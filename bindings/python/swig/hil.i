/* hil._hil: the C API as it is, with errors as exceptions and out parameters as results. */
%module hil

%{
#include "glue.h"
%}

%include <stdint.i>
%nodefaultctor;
%immutable;
%include "typemaps.swg"

%include "core.i"
#ifdef WITH_usb
%include "usb.i"
#endif
#ifdef WITH_format
%include "format.i"
#endif
#ifdef WITH_esp
%include "esp.i"
#endif
#ifdef WITH_console
%include "console.i"
#endif
#ifdef WITH_power
%include "power.i"
#endif
#ifdef WITH_modbus
%include "modbus.i"
#endif
#ifdef WITH_net
%include "net.i"
#endif
#ifdef WITH_board
%include "board.i"
#endif
#ifdef WITH_rig
%include "rig.i"
%include "faults.i"
#endif
