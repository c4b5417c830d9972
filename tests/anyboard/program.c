/* A bare-metal program for QEMU's PC, with variables whose values the tests know. */
#include <stdbool.h>

__attribute__((section(".multiboot"), used)) static const unsigned header[] = {0x1badb002, 0,
                                                                               -0x1badb002U};

struct {
    int offset;
    float gain;
    enum { IDLE, SAMPLING } mode;
    bool armed;
    union {
        unsigned char levels[3];
    };
} sensor = {-40, 1.5F, SAMPLING, true, {{1, 2, 200}}};
char name[] = "probe \"7\"";
volatile unsigned answer = 1, ticks;

void tick(void);
void never(void);
void spin(void);
void start(void);

void tick(void)
{
    ticks++;
}

void never(void)
{
    ticks = 0;
}

void spin(void)
{
    for (const char *text = "ready\n"; *text; text++)
        __asm__ volatile("outb %0, %1" : : "a"(*text), "d"((short)0x3f8));
    for (;;) {
        tick();
        __asm__ volatile("pause");
    }
}

void start(void)
{
    /* The ELF file holds another value, so only the target's memory can give this one. */
    answer = 0xc0ffee;
    __asm__ volatile("mov $0x5eed, %edi");
    spin();
}

__asm__(".globl entry; entry: mov $0x200000, %esp; xor %ebp, %ebp; call start");
