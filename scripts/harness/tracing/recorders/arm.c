/* The recorder on Unicorn. Hooks in C are some fifty times faster than hooks in Python. */
#include "recorder.h"

#include <stdlib.h>
#include <unicorn/unicorn.h>

#define BIT_BAND_ALIAS 0x22000000u
#define IT_STATE       0x0600fc00u

typedef struct {
    uc_engine *engine;
    recording *r;
    int sp_id;
    /* Unicorn's name for each register. 0 stands for the upper half of the one before it. */
    int ids[128];
} machine;

static uint64_t read_register(void *simulator, uint32_t index)
{
    machine *m = simulator;
    uint64_t halves[2] = {0, 0};
    int is_upper = m->ids[index] == 0;
    uc_reg_read(m->engine, m->ids[index - is_upper], halves);
    return halves[is_upper];
}

static void on_instruction(uc_engine *engine, uint64_t pc, uint32_t size, void *simulator)
{
    (void)size;
    machine *m = simulator;
    /* Unicorn runs on in code that it translated for another end. */
    if (pc == m->r->exit) {
        uc_emu_stop(engine);
        return;
    }
    uint64_t sp = 0;
    uc_reg_read(engine, m->sp_id, &sp);
    record_step(m->r, m, (uint32_t)pc, (uint32_t)sp);
    if (m->r->fault)
        uc_emu_stop(engine);
}

/* The byte of RAM that holds the bit behind a word of the alias region. */
static uint8_t *aliased_byte(const recording *r, uint64_t offset)
{
    return &r->ram[offset / 32];
}

static uint64_t read_alias(uc_engine *engine, uint64_t offset, unsigned size, void *r)
{
    (void)engine, (void)size;
    return *aliased_byte(r, offset) >> (offset / 4 % 8) & 1;
}

static void write_alias(uc_engine *engine, uint64_t offset, unsigned size, uint64_t value, void *r)
{
    (void)engine, (void)size;
    unsigned bit = offset / 4 % 8;
    uint8_t *byte = aliased_byte(r, offset);
    *byte = (uint8_t)((*byte & ~(1u << bit)) | (value & 1) << bit);
}

/* Before an access in an IT block, Unicorn writes the block's state into the CPSR, and never takes
 * it out. The code after the next branch would then run as if it were in that block. */
static void forget_it_state(uc_engine *engine)
{
    uint32_t cpsr;
    uc_reg_read(engine, UC_ARM_REG_CPSR, &cpsr);
    if (cpsr & IT_STATE) {
        cpsr &= ~IT_STATE;
        uc_reg_write(engine, UC_ARM_REG_CPSR, &cpsr);
    }
}

static void on_access(uc_engine *engine, uc_mem_type type, uint64_t address, int size,
                      int64_t written, void *simulator)
{
    const machine *m = simulator;
    recording *r = m->r;
    if (m->sp_id == UC_ARM_REG_SP)
        forget_it_state(engine);
    uint64_t value = (uint64_t)written & UINT64_MAX >> (64 - 8 * size);
    if (type == UC_MEM_READ)
        value = address - BIT_BAND_ALIAS < 32 * r->ram_size
                    ? read_alias(engine, address - BIT_BAND_ALIAS, 4, r)
                    : peek(r, address, (uint32_t)size);
    record_access(r, (uint32_t)address, (uint32_t)size, type == UC_MEM_WRITE, value);
}

/* Returns null on failure. */
machine *recorder_open(recording *r, uc_engine *engine, const int *ids, int sp_id, int has_bit_band)
{
    machine *m = calloc(1, sizeof *m);
    if (!m)
        return NULL;
    *m = (machine){.engine = engine, .r = r, .sp_id = sp_id};
    memcpy(m->ids, ids, r->register_count * sizeof *ids);
    uc_hook hook;
    if (uc_mem_map_ptr(engine, 0, r->flash_size, UC_PROT_READ | UC_PROT_EXEC, r->flash) ||
        uc_mem_map_ptr(engine, r->ram_start, r->ram_size, UC_PROT_READ | UC_PROT_WRITE, r->ram) ||
        (has_bit_band &&
         uc_mmio_map(engine, BIT_BAND_ALIAS, 32 * r->ram_size, read_alias, r, write_alias, r)) ||
        uc_hook_add(engine, &hook, UC_HOOK_CODE, on_instruction, m, 1, 0) ||
        uc_hook_add(engine, &hook, UC_HOOK_MEM_READ | UC_HOOK_MEM_WRITE, on_access, m, 1, 0)) {
        free(m);
        return NULL;
    }
    return m;
}

void recorder_run(machine *m)
{
    recording *r = m->r;
    for (uint32_t i = 0; i < r->register_count; i++)
        if (m->ids[i])
            uc_reg_write(m->engine, m->ids[i], &r->registers[i]);
    uc_err error = uc_emu_start(m->engine, r->entry, r->exit, 0, 0);
    if (error && !r->fault)
        r->fault = uc_strerror(error);
    for (uint32_t i = 0; i < r->register_count; i++)
        r->registers[i] = read_register(m, i);
}

void recorder_close(machine *m)
{
    free(m);
}
