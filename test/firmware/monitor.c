/* Firmware that lets the harness read and write memory and call any public function.
 *
 * scripts/harness/device.py speaks the other end. calls.inc is generated from the public headers.
 * ARENA_BYTES and STACK_BYTES come from the command line. All numbers are little-endian.
 */
#include "board.h"
#include "generator.h"

#include "headers.inc"

enum { WRITE, READ, CALL, CALL_WATCHING_STACK };

#define MAX_ARGUMENTS 12
#define STACK_PAINT   ((size_t)0xa5a5a5a5a5a5a5a5)

static uint8_t arena[ARENA_BYTES] __attribute__((aligned(16)));

static struct {
    uint32_t operation, address_or_function, len;
} request;

static union {
    uint64_t wide;
    uintptr_t pointer;
} arguments[MAX_ARGUMENTS];

static struct {
    int32_t status;
    uint32_t stack_bytes;
} reply;

/* QEMU logs each pass of a loop, so on Arm the stack is painted and searched in long strides. */
#if defined(BOARD_STACK_POINTER) && !defined(__AVR__)
#define STRIDE_WORDS 32
#endif

/* The harness measures from where execution leaves this function to where it returns, so it calls
 * nothing but the library. That also keeps other frames off the painted stack. */
__attribute__((noinline)) void monitor_call(void)
{
#ifdef BOARD_STACK_POINTER
    volatile size_t *const top = (size_t *)BOARD_STACK_POINTER();
    volatile size_t *const bottom = top - STACK_BYTES / sizeof *top;
    volatile size_t *at;
    if (request.operation == CALL_WATCHING_STACK) {
        at = bottom;
#ifdef STRIDE_WORDS
        for (; top - at >= STRIDE_WORDS; at += STRIDE_WORDS)
#pragma GCC unroll 32
            for (unsigned i = 0; i < STRIDE_WORDS; i++)
                at[i] = STACK_PAINT;
#endif
        for (; at < top; at++)
            *at = STACK_PAINT;
    }
#endif

    reply.status = 0;
    reply.stack_bytes = 0;
    switch ((unsigned)request.address_or_function) {
#include "calls.inc"
    }

#ifdef BOARD_STACK_POINTER
    if (request.operation == CALL_WATCHING_STACK) {
        at = bottom;
#ifdef STRIDE_WORDS
        for (; top - at >= STRIDE_WORDS; at += STRIDE_WORDS) {
            size_t changed = 0;
#pragma GCC unroll 32
            for (unsigned i = 0; i < STRIDE_WORDS; i++)
                changed |= at[i] ^ STACK_PAINT;
            if (changed)
                break;
        }
#endif
        for (; at < top && *at == STACK_PAINT; at++)
            ;
        reply.stack_bytes = (uint32_t)(top - at) * sizeof *top;
        /* Only AVR's stack pointer moves by single bytes. */
        if (sizeof *top == 2 && at < top && (uint8_t)*at == (uint8_t)STACK_PAINT)
            reply.stack_bytes--;
    }
#endif
}

/* Another file may do something around each call, such as running a timer. */
#ifdef MONITOR_IS_EXTENDED
void monitor_around(void (*call)(void));
#else
#define monitor_around(call) call()
#endif

static void send_number(uintptr_t value)
{
    uint64_t wide = value;
    board_write(&wide, sizeof wide);
}

int main(void)
{
    send_number((uintptr_t)arena);
    send_number(sizeof(size_t));
    send_number(PRESENT_STATE_BLOCKS);
    send_number((uintptr_t)generator_fill);
#include "sizes.inc"

    for (;;) {
        board_read(&request, sizeof request);
        if (request.operation == WRITE) {
            board_read(arena + request.address_or_function, request.len);
        } else if (request.operation == READ) {
            board_write(arena + request.address_or_function, request.len);
        } else {
            board_read(arguments, request.len);
            monitor_around(monitor_call);
            board_write(&reply, sizeof reply);
        }
    }
}
