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
%include "usb.i"
%include "format.i"
%include "esp.i"
%include "console.i"
%include "power.i"
%include "modbus.i"
%include "net.i"
%include "board.i"
%include "rig.i"
%include "faults.i"
