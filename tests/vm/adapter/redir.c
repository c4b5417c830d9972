/* The USB side: transfers from QEMU's usb-redir device. */
#include "adapter.h"
#include <err.h>
#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>
#include <usbredirparser.h>

#define READS_MAX 256
#define FTDI_PAYLOAD (PACKET_SIZE - 2)
/* A real FTDI chip sends its bare status at every tick, which would keep an emulated CPU busy. */
#define FTDI_IDLE_MS 50

typedef struct pending_read {
    uint64_t id;
    struct usb_redir_bulk_packet_header header;
} pending_read;

typedef struct usb_link {
    adapter *adapter;
    struct usbredirparser *parser;
    int socket;
    uint8_t configuration;
    pending_read reads[READS_MAX]; /* held until there is data, oldest first */
    size_t read_count;
    long last_packet_ms;
} usb_link;

static long now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void on_log(void *user, int level, const char *message)
{
    (void)user;
    if (level <= usbredirparser_warning)
        warnx("%s", message);
}

static int on_read(void *user, uint8_t *data, int count)
{
    ssize_t size = recv(((usb_link *)user)->socket, data, (size_t)count, MSG_DONTWAIT);
    if (size < 0 && errno == EAGAIN)
        return 0;
    return size > 0 ? (int)size : -1;
}

static int on_write(void *user, uint8_t *data, int count)
{
    return (int)send(((usb_link *)user)->socket, data, (size_t)count, MSG_NOSIGNAL);
}

static void add_endpoint(struct usb_redir_ep_info_header *info, unsigned address, uint8_t type,
                         uint8_t owner)
{
    unsigned index = (address & 0x80) >> 3 | (address & 0x0f);
    info->type[index] = type;
    info->interval[index] = type == usb_redir_type_interrupt ? 255 : 0;
    info->interface[index] = owner;
    info->max_packet_size[index] = type == usb_redir_type_interrupt ? 8 : PACKET_SIZE;
}

static void send_layout(usb_link *link)
{
    const chip *model = link->adapter->chip;
    struct usb_redir_interface_info_header faces = {0};
    struct usb_redir_ep_info_header endpoints = {0};
    memset(endpoints.type, usb_redir_type_invalid, sizeof endpoints.type);
    add_endpoint(&endpoints, 0x00, usb_redir_type_control, 0);
    add_endpoint(&endpoints, 0x80, usb_redir_type_control, 0);
    interface face;
    for (uint8_t i = 0; interface_get(link->adapter->chip, i, &face); i++) {
        faces.interface_count++;
        faces.interface[i] = i;
        faces.interface_class[i] = face.class;
        faces.interface_subclass[i] = face.subclass;
        faces.interface_protocol[i] = face.protocol;
        for (unsigned uart = face.first_uart; uart < face.first_uart + face.uarts; uart++) {
            add_endpoint(&endpoints, chip_bulk_out(model, uart), usb_redir_type_bulk, i);
            add_endpoint(&endpoints, chip_bulk_in(model, uart), usb_redir_type_bulk, i);
        }
        if (face.notifies)
            add_endpoint(&endpoints, NOTIFY_ENDPOINT, usb_redir_type_interrupt, i);
    }
    usbredirparser_send_interface_info(link->parser, &faces);
    usbredirparser_send_ep_info(link->parser, &endpoints);
}

static void on_hello(void *user, struct usb_redir_hello_header *hello)
{
    (void)hello;
    usb_link *link = user;
    send_layout(link);
    struct usb_redir_device_connect_header device = {
        .speed = usb_redir_speed_full,
        .vendor_id = link->adapter->vid,
        .product_id = link->adapter->pid,
        .device_version_bcd = link->adapter->chip->release,
    };
    usbredirparser_send_device_connect(link->parser, &device);
}

/* This is also all that the model sees of its hub port's power coming back. */
static void on_reset(void *user)
{
    usb_link *link = user;
    link->configuration = 0;
    report("configuration", 0);
    chip_power_on(link->adapter);
}

static void on_get_configuration(void *user, uint64_t id)
{
    usb_link *link = user;
    struct usb_redir_configuration_status_header status = {usb_redir_success, link->configuration};
    usbredirparser_send_configuration_status(link->parser, id, &status);
}

static void on_set_configuration(void *user, uint64_t id,
                                 struct usb_redir_set_configuration_header *header)
{
    usb_link *link = user;
    report("configuration", link->configuration = header->configuration);
    send_layout(link);
    on_get_configuration(link, id);
}

static void send_alt_setting(usb_link *link, uint64_t id, uint8_t number)
{
    struct usb_redir_alt_setting_status_header status = {usb_redir_success, number, 0};
    usbredirparser_send_alt_setting_status(link->parser, id, &status);
}

static void on_set_alt_setting(void *user, uint64_t id,
                               struct usb_redir_set_alt_setting_header *header)
{
    send_alt_setting(user, id, header->interface);
}

static void on_get_alt_setting(void *user, uint64_t id,
                               struct usb_redir_get_alt_setting_header *header)
{
    send_alt_setting(user, id, header->interface);
}

static void send_interrupt_status(usb_link *link, uint64_t id, uint8_t endpoint)
{
    struct usb_redir_interrupt_receiving_status_header status = {usb_redir_success, endpoint};
    usbredirparser_send_interrupt_receiving_status(link->parser, id, &status);
}

static void on_start_interrupts(void *user, uint64_t id,
                                struct usb_redir_start_interrupt_receiving_header *header)
{
    send_interrupt_status(user, id, header->endpoint);
}

static void on_stop_interrupts(void *user, uint64_t id,
                               struct usb_redir_stop_interrupt_receiving_header *header)
{
    send_interrupt_status(user, id, header->endpoint);
}

static void on_control(void *user, uint64_t id, struct usb_redir_control_packet_header *header,
                       uint8_t *data, int size)
{
    usb_link *link = user;
    adapter *self = link->adapter;
    uint8_t buffer[UINT16_MAX] = {0};
    if (size > 0)
        memcpy(buffer, data, (size_t)size);
    usbredirparser_free_packet_data(link->parser, data);
    request setup = {header->requesttype, header->request, header->value,
                     header->index,       header->length,  buffer};
    int length = STALL;
    if ((setup.type & 0x60) == 0)
        length = standard_request(self, &setup);
    else if (setup.code != self->refused)
        length = self->chip->control(self, &setup);
    header->status = length == STALL ? usb_redir_stall : usb_redir_success;
    header->length = length == STALL ? 0 : (uint16_t)length;
    int returned = setup.type & 0x80 ? header->length : 0;
    usbredirparser_send_control_packet(link->parser, id, header, returned ? buffer : NULL,
                                       returned);
}

static void on_bulk(void *user, uint64_t id, struct usb_redir_bulk_packet_header *header,
                    uint8_t *data, int size)
{
    usb_link *link = user;
    if (header->endpoint & 0x80 || link->adapter->deaf) {
        usbredirparser_free_packet_data(link->parser, data);
        if (link->read_count == READS_MAX)
            errx(1, "the host has too many reads pending");
        link->reads[link->read_count++] = (pending_read){id, *header};
        return;
    }
    if (header->endpoint == chip_bulk_out(link->adapter->chip, link->adapter->uart))
        chip_transmit(link->adapter, data, (size_t)size);
    usbredirparser_free_packet_data(link->parser, data);
    header->status = usb_redir_success;
    usbredirparser_send_bulk_packet(link->parser, id, header, NULL, 0);
}

static void finish_read(usb_link *link, pending_read *read, uint8_t status, uint8_t *data,
                        size_t size)
{
    read->header.status = status;
    read->header.length = (uint16_t)size;
    read->header.length_high = 0;
    usbredirparser_send_bulk_packet(link->parser, read->id, &read->header, data, (int)size);
    link->read_count--;
    memmove(read, read + 1, (size_t)(link->reads + link->read_count - read) * sizeof *read);
}

static void on_cancel(void *user, uint64_t id)
{
    usb_link *link = user;
    for (size_t i = 0; i < link->read_count; i++)
        if (link->reads[i].id == id)
            finish_read(link, &link->reads[i], usb_redir_cancelled, NULL, 0);
}

static size_t take(adapter *self, uint8_t *into, size_t capacity)
{
    size_t size = self->received_size < capacity ? self->received_size : capacity;
    memcpy(into, self->received, size);
    self->received_size -= size;
    memmove(self->received, self->received + size, self->received_size);
    return size;
}

static void answer_read(usb_link *link, pending_read *read)
{
    adapter *self = link->adapter;
    uint8_t data[sizeof self->received];
    size_t capacity = read->header.length | (size_t)read->header.length_high << 16;
    capacity = capacity < sizeof data ? capacity : sizeof data;
    size_t size = self->chip->ftdi ? 0 : take(self, data, capacity);
    while (self->chip->ftdi && size + 2 <= capacity && (size == 0 || self->received_size > 0)) {
        data[size++] = 0x01;
        data[size++] = self->overruns && self->received_size ? 0x62 : 0x60;
        size += take(self, data + size,
                     capacity - size < FTDI_PAYLOAD ? capacity - size : FTDI_PAYLOAD);
    }
    link->last_packet_ms = now_ms();
    finish_read(link, read, usb_redir_success, data, size);
}

/* Milliseconds until the chip has something for the host, or -1. */
static int time_to_packet(const usb_link *link, long *due)
{
    const adapter *self = link->adapter;
    if (!self->chip->ftdi || self->received_size >= FTDI_PAYLOAD)
        return self->received_size ? 0 : -1;
    long now = now_ms();
    long period = self->received_size ? (long)self->latency_ms : FTDI_IDLE_MS;
    /* The timer runs freely from the last packet, so data waits for its next tick. */
    if (self->received_size && !*due)
        *due = now + (period ? period - (now - link->last_packet_ms) % period : 0);
    long left = (self->received_size ? *due : link->last_packet_ms + period) - now;
    return left > 0 ? (int)left : 0;
}

/* Answers the reads that are due, and returns how long to wait for the next. */
static int answer_reads(usb_link *link, long *due)
{
    for (size_t i = 0; i < link->read_count;) {
        if (link->reads[i].header.endpoint !=
            chip_bulk_in(link->adapter->chip, link->adapter->uart)) {
            i++;
            continue;
        }
        int wait = time_to_packet(link, due);
        if (wait != 0)
            return wait;
        answer_read(link, &link->reads[i]);
        *due = 0;
    }
    return -1;
}

static struct usbredirparser *new_parser(usb_link *link)
{
    struct usbredirparser *parser = usbredirparser_create();
    if (!parser)
        errx(1, "out of memory");
    parser->priv = link;
    parser->log_func = on_log;
    parser->read_func = on_read;
    parser->write_func = on_write;
    parser->hello_func = on_hello;
    parser->reset_func = on_reset;
    parser->set_configuration_func = on_set_configuration;
    parser->get_configuration_func = on_get_configuration;
    parser->set_alt_setting_func = on_set_alt_setting;
    parser->get_alt_setting_func = on_get_alt_setting;
    parser->start_interrupt_receiving_func = on_start_interrupts;
    parser->stop_interrupt_receiving_func = on_stop_interrupts;
    parser->cancel_data_packet_func = on_cancel;
    parser->control_packet_func = on_control;
    parser->bulk_packet_func = on_bulk;

    /* QEMU requires these of a device on an xHCI controller. */
    uint32_t caps[USB_REDIR_CAPS_SIZE] = {0};
    usbredirparser_caps_set_cap(caps, usb_redir_cap_connect_device_version);
    usbredirparser_caps_set_cap(caps, usb_redir_cap_ep_info_max_packet_size);
    usbredirparser_caps_set_cap(caps, usb_redir_cap_64bits_ids);
    usbredirparser_caps_set_cap(caps, usb_redir_cap_32bits_bulk_length);
    usbredirparser_init(parser, "usb-adapter", caps, USB_REDIR_CAPS_SIZE,
                        usbredirparser_fl_usb_host);
    return parser;
}

void redir_serve(adapter *self, int socket)
{
    usb_link link = {.adapter = self, .socket = socket};
    link.parser = new_parser(&link);
    long due = 0;
    for (;;) {
        int wait = answer_reads(&link, &due);
        bool has_room = self->received_size < sizeof self->received;
        struct pollfd fds[] = {
            {.fd = STDIN_FILENO, .events = POLLIN},
            {.fd = socket, .events = POLLIN},
            {.fd = has_room ? self->wire : -1, .events = POLLIN},
        };
        if (usbredirparser_do_write(link.parser) < 0 || poll(fds, 3, wait) < 0 || fds[0].revents)
            break;
        if (fds[2].revents)
            wire_read(self);
        if (fds[1].revents && usbredirparser_do_read(link.parser) < 0)
            break;
    }
    usbredirparser_destroy(link.parser);
}
