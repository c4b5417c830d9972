/* The app's ELF file: two functions, and DWARF that maps app_main to the script's lines. */
#include "build.h"

#include <elf.h>
#include <stdlib.h>

enum section {
    SECTION_NONE,
    SECTION_TEXT,
    SECTION_COMMENT,
    SECTION_ABBREV,
    SECTION_INFO,
    SECTION_RANGES,
    SECTION_LINE,
    SECTION_SYMBOLS,
    SECTION_STRINGS,
    SECTION_COUNT,
};

static const struct {
    const char *name;
    uint32_t type;
} sections[SECTION_COUNT] = {
    {"", SHT_NULL},
    {".flash.text", SHT_PROGBITS},
    {".comment", SHT_PROGBITS},
    {".debug_abbrev", SHT_PROGBITS},
    {".debug_info", SHT_PROGBITS},
    {".debug_aranges", SHT_PROGBITS},
    {".debug_line", SHT_PROGBITS},
    {".symtab", SHT_SYMTAB},
    {".strtab", SHT_STRTAB},
};

struct elf {
    struct bytes parts[SECTION_COUNT];
    const char *source;
    uint32_t app_main, lines, size; /* of app_main, whose line 0 is start-up */
};

#define ADD(out, ...) bytes_add(out, (uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))

static uint32_t add_string(struct bytes *out, const char *text)
{
    uint32_t offset = (uint32_t)out->size;
    bytes_add(out, text, strlen(text) + 1);
    return offset;
}

/* A DWARF length counts what follows it. */
static void close_length(struct bytes *out, size_t at)
{
    put32(out->data + at, (uint32_t)(out->size - at - 4));
}

static void add_function(struct elf *elf, const char *name, uint32_t address, uint32_t size)
{
    Elf32_Sym symbol = {.st_name = add_string(&elf->parts[SECTION_STRINGS], name),
                        .st_value = address,
                        .st_size = size,
                        .st_info = ELF32_ST_INFO(STB_GLOBAL, STT_FUNC),
                        .st_shndx = SECTION_TEXT};
    bytes_add(&elf->parts[SECTION_SYMBOLS], &symbol, sizeof symbol);
}

static void add_entry(struct elf *elf, uint8_t abbreviation, const char *name)
{
    struct bytes *info = &elf->parts[SECTION_INFO];
    ADD(info, abbreviation);
    add_string(info, name);
    bytes_add32(info, elf->app_main);
    bytes_add32(info, elf->app_main + elf->size);
}

static void add_debug_info(struct elf *elf)
{
    struct bytes *abbrev = &elf->parts[SECTION_ABBREV];
    struct bytes *info = &elf->parts[SECTION_INFO];
    struct bytes *ranges = &elf->parts[SECTION_RANGES];
    /* 1 is a unit with a name, low and high address and line table; 2 a function in it. */
    ADD(abbrev, 1, 0x11, 1, 0x03, 0x08, 0x11, 0x01, 0x12, 0x01, 0x10, 0x06, 0, 0);
    ADD(abbrev, 2, 0x2e, 0, 0x03, 0x08, 0x11, 0x01, 0x12, 0x01, 0, 0, 0);

    /* Length, version 2, offset of the abbreviations, size of an address. */
    ADD(info, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 4);
    add_entry(elf, 1, elf->source);
    bytes_add32(info, 0);
    add_entry(elf, 2, "app_main");
    ADD(info, 0);
    close_length(info, 0);

    ADD(ranges, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0);
    bytes_add32(ranges, elf->app_main);
    bytes_add32(ranges, elf->size);
    bytes_add(ranges, NULL, 8);
    close_length(ranges, 0);
}

static void add_line_table(struct elf *elf)
{
    /* With a line base of 0 and a range of 2, this steps one instruction and one line. */
    enum { COPY = 1, ADVANCE = 2, OPCODE_BASE = 10, NEXT_LINE = OPCODE_BASE + 3 };
    struct bytes *out = &elf->parts[SECTION_LINE];
    ADD(out, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, BYTES_PER_LINE, 1, 0, 2, OPCODE_BASE);
    ADD(out, 0, 1, 1, 1, 1, 0, 0, 0, 1); /* operands of the standard opcodes */
    ADD(out, 0);                         /* no directories */
    add_string(out, elf->source);
    ADD(out, 0, 0, 0, 0);
    close_length(out, 6);

    ADD(out, 0, 5, 2); /* set the address */
    bytes_add32(out, elf->app_main + BYTES_PER_LINE);
    ADD(out, COPY);
    for (uint32_t line = 1; line < elf->lines; line++)
        ADD(out, NEXT_LINE);
    ADD(out, ADVANCE, 1, 0, 1, 1); /* end the sequence */
    close_length(out, 0);
}

static Elf32_Ehdr file_header(const struct build *build, size_t sections_at)
{
    return (Elf32_Ehdr){
        .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS32, ELFDATA2LSB, EV_CURRENT},
        .e_type = ET_EXEC,
        .e_machine = build->chip->quirks & QUIRK_XTENSA ? EM_XTENSA : EM_RISCV,
        .e_version = EV_CURRENT,
        .e_entry = MAIN_TASK_ADDRESS(build->chip),
        .e_phoff = sizeof(Elf32_Ehdr),
        .e_shoff = (uint32_t)sections_at,
        .e_ehsize = sizeof(Elf32_Ehdr),
        .e_phentsize = sizeof(Elf32_Phdr),
        .e_phnum = 1,
        .e_shentsize = sizeof(Elf32_Shdr),
        .e_shnum = SECTION_COUNT,
        .e_shstrndx = SECTION_STRINGS,
    };
}

/* Frees the parts. */
static struct bytes link_parts(const struct build *build, struct elf *elf)
{
    struct bytes out = {0};
    Elf32_Shdr headers[SECTION_COUNT] = {0};
    bytes_add(&out, NULL, sizeof(Elf32_Ehdr) + sizeof(Elf32_Phdr));
    for (size_t i = 1; i < SECTION_COUNT; i++) {
        uint32_t name = add_string(&elf->parts[SECTION_STRINGS], sections[i].name);
        headers[i] = (Elf32_Shdr){.sh_name = name,
                                  .sh_type = sections[i].type,
                                  .sh_offset = (uint32_t)out.size,
                                  .sh_size = (uint32_t)elf->parts[i].size,
                                  .sh_addralign = 1};
        bytes_add(&out, elf->parts[i].data, elf->parts[i].size);
        bytes_add(&out, NULL, -out.size % 4);
        free(elf->parts[i].data);
    }
    Elf32_Shdr *text = &headers[SECTION_TEXT];
    text->sh_flags = SHF_ALLOC | SHF_EXECINSTR;
    text->sh_addr = MAIN_TASK_ADDRESS(build->chip);
    headers[SECTION_SYMBOLS].sh_link = SECTION_STRINGS;
    headers[SECTION_SYMBOLS].sh_info = 1;
    headers[SECTION_SYMBOLS].sh_entsize = sizeof(Elf32_Sym);

    Elf32_Ehdr header = file_header(build, out.size);
    Elf32_Phdr load = {PT_LOAD,       text->sh_offset, text->sh_addr, text->sh_addr,
                       text->sh_size, text->sh_size,   PF_R | PF_X,   4};
    memcpy(out.data, &header, sizeof header);
    memcpy(out.data + sizeof header, &load, sizeof load);
    bytes_add(&out, headers, sizeof headers);
    return out;
}

struct bytes build_elf(const struct build *build)
{
    const char *script = build->script.data ? (const char *)build->script.data : DEFAULT_SCRIPT;
    struct elf elf = {.source = build->script_path ? basename(build->script_path) : "main.c",
                      .app_main = APP_MAIN_ADDRESS(build->chip),
                      .lines = 1};
    for (const char *at = script; *at; at++)
        elf.lines += *at == '\n' || (*at == '\r' && at[1] != '\n');
    elf.size = (elf.lines + 1) * BYTES_PER_LINE;

    /* Whatever makes another app must make another hash. */
    char *comment = text_new("hil-sim %s %s %s %u %u\n%s", build->chip->name, build->project,
                             build->version, build->seed, build->size, script);
    add_string(&elf.parts[SECTION_COMMENT], comment);
    free(comment);
    bytes_add(&elf.parts[SECTION_TEXT], NULL, MAIN_TASK_SIZE + elf.size);
    bytes_add(&elf.parts[SECTION_SYMBOLS], NULL, sizeof(Elf32_Sym));
    add_string(&elf.parts[SECTION_STRINGS], "");
    add_function(&elf, "main_task", MAIN_TASK_ADDRESS(build->chip), MAIN_TASK_SIZE);
    add_function(&elf, "app_main", elf.app_main, elf.size);
    add_debug_info(&elf);
    add_line_table(&elf);
    return link_parts(build, &elf);
}
