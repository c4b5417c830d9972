%{
#include <hil/usb.h>
%}

%hil_out_record(hil_usb_location)

/* It has no error to raise. */
%ignore hil_usb_watch_wait;
%include "hil/usb.h"
%inline %{
static bool hil_usb_watch_look(hil_usb_watch *watch, hil_deadline deadline)
{
    return hil_usb_watch_wait(watch, deadline) == HIL_OK;
}
%}
