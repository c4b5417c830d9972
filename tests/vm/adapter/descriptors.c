/* Chapter 9 of the USB 2.0 specification, for a full-speed device with one configuration. */
#include "adapter.h"
#include <string.h>

enum { GET_STATUS = 0, GET_DESCRIPTOR = 6 };
enum { DEVICE = 1, CONFIGURATION, STRING, INTERFACE, ENDPOINT, CLASS_INTERFACE = 0x24 };
enum { LANGUAGES, MANUFACTURER, PRODUCT, SERIAL };
enum { BULK = 2, INTERRUPT = 3 };

typedef struct descriptors {
    uint8_t data[512];
    size_t size;
} descriptors;

static void add(descriptors *into, const uint8_t *body, size_t size)
{
    into->data[into->size] = (uint8_t)(size + 1);
    memcpy(into->data + into->size + 1, body, size);
    into->size += size + 1;
}

/* Adds one descriptor, from its type on. */
#define ADD(into, ...) add(into, (uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))
#define WORD(value) (uint8_t)(value), (uint8_t)((value) >> 8)

bool interface_get(const chip *model, unsigned number, interface *out)
{
    switch (model->layout) {
    case INTERFACE_EACH:
        *out = (interface){0xff, .first_uart = number, .uarts = 1, .notifies = model->notifies};
        return number < model->uarts;
    case ONE_INTERFACE: *out = (interface){0xff, .uarts = model->uarts}; return number == 0;
    case INSTRUMENT_CLASS: *out = (interface){0xfe, 3, .uarts = 1}; return number == 0;
    default:
        *out = number ? (interface){0x0a, .uarts = 1} : (interface){2, 2, .notifies = true};
        return number < 2;
    }
}

static void add_interface(descriptors *into, const chip *model, uint8_t number,
                          const interface *face)
{
    ADD(into, INTERFACE, number, 0, (uint8_t)(2 * face->uarts + face->notifies), face->class,
        face->subclass, face->protocol, 0);
    if (face->class == 2) {
        ADD(into, CLASS_INTERFACE, 0, WORD(0x0110)); /* header */
        ADD(into, CLASS_INTERFACE, 2, 2);            /* line coding and state are supported */
        ADD(into, CLASS_INTERFACE, 6, 0, 1);         /* interface 1 carries the data */
    }
    for (unsigned uart = face->first_uart; uart < face->first_uart + face->uarts; uart++) {
        ADD(into, ENDPOINT, chip_bulk_in(model, uart), BULK, WORD(PACKET_SIZE), 0);
        ADD(into, ENDPOINT, chip_bulk_out(model, uart), BULK, WORD(PACKET_SIZE), 0);
    }
    if (face->notifies)
        ADD(into, ENDPOINT, NOTIFY_ENDPOINT, INTERRUPT, WORD(8), 255);
}

static void add_configuration(descriptors *into, const chip *model)
{
    ADD(into, CONFIGURATION, WORD(0), 0, 1, 0, 0x80, 50);
    uint8_t count = 0;
    for (interface face; interface_get(model, count, &face); count++)
        add_interface(into, model, count, &face);
    memcpy(into->data + 2, (uint8_t[]){WORD(into->size), count}, 3);
}

static void add_string(descriptors *into, const char *text)
{
    uint8_t body[253] = {STRING};
    size_t size = 1;
    for (; text && *text && size + 2 <= sizeof body; size += 2)
        body[size] = (uint8_t)*text++;
    add(into, body, size);
}

static void add_descriptor(descriptors *into, const adapter *self, unsigned type, unsigned index)
{
    const chip *model = self->chip;
    const char *const strings[] = {
        [MANUFACTURER] = "libhil", [PRODUCT] = model->name, [SERIAL] = self->serial};
    if (type == DEVICE)
        ADD(into, DEVICE, WORD(0x0200), model->layout == COMMUNICATIONS_CLASS ? 2 : 0, 0, 0,
            PACKET_SIZE, WORD(self->vid), WORD(self->pid), WORD(model->release), MANUFACTURER,
            PRODUCT, self->serial ? SERIAL : 0, 1);
    else if (type == CONFIGURATION)
        add_configuration(into, model);
    else if (type == STRING && index == LANGUAGES)
        ADD(into, STRING, WORD(0x0409));
    else if (type == STRING && index <= SERIAL)
        add_string(into, strings[index]);
}

int standard_request(const adapter *self, const request *setup)
{
    if (setup->code != GET_DESCRIPTOR)
        return setup->code == GET_STATUS ? setup->length : 0;
    descriptors found = {0};
    add_descriptor(&found, self, setup->value >> 8, setup->value & 0xff);
    size_t size = found.size < setup->length ? found.size : setup->length;
    memcpy(setup->data, found.data, size);
    return found.size ? (int)size : STALL;
}
