/* Packets are Wireshark's "exported PDUs", which name their dissector, so that the file opens with
 * no "Decode As". Each one's comment is the event's text. */
#include "modbus/capture.h"
#include "base/io.h"
#include "base/util.h"
#include "modbus/frame.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { SECTION_BLOCK = 0x0a0d0d0a, INTERFACE_BLOCK = 1, PACKET_BLOCK = 6 };
enum { OPTION_COMMENT = 1, OPTION_RESOLUTION = 9, LINKTYPE_UPPER_PDU = 252 };
enum { TAG_DISSECTOR = 12, TAG_PORT_TYPE = 24, TAG_SOURCE_PORT = 25, TAG_DESTINATION_PORT = 26 };
enum { PORT_TYPE_TCP = 2, DEVICE_PORT = 502, MASTER_PORT = 1 };

static void add_word(hili_buffer *block, uint32_t value)
{
    uint8_t bytes[4];
    hili_put_le32(bytes, value);
    hili_buffer_add(block, bytes, sizeof bytes);
}

static void add_padded(hili_buffer *block, const void *data, size_t size)
{
    hili_buffer_add(block, data, size);
    hili_buffer_add(block, "\0\0\0", -size % 4);
}

static void add_option(hili_buffer *block, uint16_t code, const void *data, size_t size)
{
    add_word(block, code | (uint32_t)size << 16);
    add_padded(block, data, size);
}

static void add_tag(hili_buffer *packet, uint8_t tag, const void *data, size_t size)
{
    hili_buffer_add(packet, (uint8_t[]){0, tag, 0, (uint8_t)(size + -size % 4)}, 4);
    add_padded(packet, data, size);
}

static void add_number(hili_buffer *packet, uint8_t tag, uint16_t value)
{
    uint8_t bytes[4] = {0};
    hili_put_be16(bytes + 2, value);
    add_tag(packet, tag, bytes, sizeof bytes);
}

static hili_buffer begin_block(uint32_t type)
{
    hili_buffer block = {0};
    add_word(&block, type);
    add_word(&block, 0);
    return block;
}

/* Ends the options and the block, and writes it in one piece. */
static hil_result end_block(hili_modbus_capture *capture, hili_buffer *block, hil_error **error)
{
    add_word(block, 0);
    add_word(block, (uint32_t)block->size + 4);
    hil_result result = block->failed ? FAIL_MEMORY(error) : HIL_OK;
    if (result == HIL_OK) {
        hili_put_le32(block->data + 4, (uint32_t)block->size);
        result = hili_write_all(capture->fd, block->data, block->size,
                                hil_deadline_in(HIL_SECOND, NULL), error);
    }
    hili_buffer_free(block);
    if (result != HIL_OK) {
        hil_error_prefix(error, "%s", capture->path);
        hili_modbus_capture_close(capture);
    }
    return result;
}

hil_result hili_modbus_capture_open(hili_modbus_capture *capture, const char *path,
                                    hil_error **error)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOCTTY | O_NONBLOCK, 0666);
    if (fd < 0)
        return FAIL_ERRNO(error, errno, HIL_BLAME_USAGE, "cannot create %s", path);
    struct timespec wall;
    clock_gettime(CLOCK_REALTIME, &wall);
    *capture = (hili_modbus_capture){strdup(path), fd,
                                     wall.tv_sec * HIL_SECOND + wall.tv_nsec - hil_now()};
    if (!capture->path) {
        close(fd);
        return FAIL_MEMORY(error);
    }
    hili_buffer block = begin_block(SECTION_BLOCK);
    add_word(&block, 0x1a2b3c4d);
    add_word(&block, 1);          /* version 1.0 */
    add_word(&block, UINT32_MAX); /* length unknown */
    add_word(&block, UINT32_MAX);
    TRY(end_block(capture, &block, error));
    block = begin_block(INTERFACE_BLOCK);
    add_word(&block, LINKTYPE_UPPER_PDU);
    add_word(&block, 0);
    add_option(&block, OPTION_RESOLUTION, &(uint8_t){9}, 1);
    return end_block(capture, &block, error);
}

/* Wireshark tells a request from a reply by their shapes, and by these ports once it is set to. */
static void add_packet(hili_buffer *packet, const hil_modbus_event *event)
{
    bool reply = event->kind == HIL_MODBUS_EVENT_REPLY;
    bool frame = reply || event->kind == HIL_MODBUS_EVENT_REQUEST;
    const char *dissector = frame ? "mbrtu" : "data";
    add_tag(packet, TAG_DISSECTOR, dissector, strlen(dissector));
    if (frame) {
        add_number(packet, TAG_PORT_TYPE, PORT_TYPE_TCP);
        add_number(packet, TAG_SOURCE_PORT, reply ? DEVICE_PORT : MASTER_PORT);
        add_number(packet, TAG_DESTINATION_PORT, reply ? MASTER_PORT : DEVICE_PORT);
    }
    add_word(packet, 0);
    hili_buffer_add(packet, event->bytes, event->size);
}

hil_result hili_modbus_capture_add(hili_modbus_capture *capture, const hil_modbus_event *event,
                                   hil_error **error)
{
    if (!capture->path)
        return HIL_OK;
    char *text;
    TRY(hil_modbus_event_to_text(event, &text, error));
    hili_buffer packet = {0};
    add_packet(&packet, event);
    uint64_t time = (uint64_t)(event->time + capture->epoch);
    hili_buffer block = begin_block(PACKET_BLOCK);
    add_word(&block, 0);
    add_word(&block, (uint32_t)(time >> 32));
    add_word(&block, (uint32_t)time);
    add_word(&block, (uint32_t)packet.size);
    add_word(&block, (uint32_t)packet.size);
    add_padded(&block, packet.data, packet.size);
    add_option(&block, OPTION_COMMENT, text, strlen(text));
    block.failed |= packet.failed;
    hili_buffer_free(&packet);
    free(text);
    return end_block(capture, &block, error);
}

void hili_modbus_capture_close(hili_modbus_capture *capture)
{
    if (capture->path)
        close(capture->fd);
    free(capture->path);
    capture->path = NULL;
}
