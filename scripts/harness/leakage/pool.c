/* A present_rng that hands out bytes which the harness has put in memory. */
#include <stddef.h>
#include <stdint.h>

/* Where the pool lies, on a core that has several address spaces. */
#ifndef POOL_SPACE
#define POOL_SPACE
#endif

/* `ctx` points to a pointer to the next word. The library's requests are whole, aligned words.
 * An AVR image has no vectors, so in plain .text this would lie at address 0: a null pointer. */
__attribute__((section(".text.pool_fill"))) int pool_fill(void *ctx, uint8_t *buf, size_t len)
{
    const volatile POOL_SPACE size_t **next = ctx, *from = *next;
    for (size_t *to = (size_t *)buf, *end = (size_t *)(buf + len); to != end; to++)
        *to = *from++;
    *next = from;
    return 0;
}
