/* Hubs that QEMU does not have: ganged ones, and USB 3 ones. A hub's node is a plain file of the
 * characters "2" or "3" for its USB version, its switching mode, and "0" or "1" for each port. */
#include <libusb.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct libusb_device_handle {
    int fd;
};

int libusb_init(libusb_context **ctx)
{
    *ctx = malloc(1);
    return 0;
}

void libusb_exit(libusb_context *ctx)
{
    free(ctx);
}

int libusb_wrap_sys_device(libusb_context *ctx, intptr_t sys_dev, libusb_device_handle **dev_handle)
{
    (void)ctx;
    *dev_handle = malloc(sizeof **dev_handle);
    if (!*dev_handle)
        return LIBUSB_ERROR_NO_MEM;
    (*dev_handle)->fd = (int)sys_dev;
    return 0;
}

void libusb_close(libusb_device_handle *dev_handle)
{
    free(dev_handle);
}

int libusb_control_transfer(libusb_device_handle *dev_handle, uint8_t request_type,
                            uint8_t bRequest, uint16_t wValue, uint16_t wIndex, unsigned char *data,
                            uint16_t wLength, unsigned int timeout)
{
    char hub[16];
    (void)timeout;
    if (pread(dev_handle->fd, hub, sizeof hub, 0) < 2 + wIndex)
        return LIBUSB_ERROR_PIPE;
    int super = hub[0] == '3';
    if (request_type == 0x23 && (bRequest == 1 || bRequest == 3) && wValue == 8)
        return (int)pwrite(dev_handle->fd, bRequest == 3 ? "1" : "0", 1, 1 + wIndex) - 1;
    if (request_type == 0xa0 && bRequest == 6 && wValue == (super ? 0x2a00 : 0x2900))
        memcpy(data, (uint8_t[]){9, wValue >> 8, 4, (hub[1] - '0') | 8, 0}, wLength = 5);
    else if (request_type == 0xa3 && bRequest == 0)
        memcpy(data, (uint8_t[]){0, (hub[1 + wIndex] - '0') << super, 0, 0}, wLength = 4);
    else
        return LIBUSB_ERROR_PIPE;
    return wLength;
}

const char *libusb_strerror(int errcode)
{
    return errcode == LIBUSB_ERROR_PIPE ? "stalled" : "refused";
}

/* A hub's interface belongs to the kernel. */
#define REFUSE(name, parameter)                                                                    \
    int name(libusb_device_handle *dev_handle, int parameter)                                      \
    {                                                                                              \
        (void)dev_handle, (void)parameter;                                                         \
        return LIBUSB_ERROR_BUSY;                                                                  \
    }
REFUSE(libusb_set_auto_detach_kernel_driver, enable)
REFUSE(libusb_claim_interface, interface_number)
REFUSE(libusb_release_interface, interface_number)
