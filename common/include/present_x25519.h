/* X25519 key agreement (RFC 7748).
 *
 * Keys are the RFC's strings of 32 bytes, least significant byte first. A secret is any 32 random
 * bytes: the functions clamp a copy. A result is written last, so it may lie in any input.
 * Otherwise the rules of present_base.h hold.
 */
#ifndef PRESENT_X25519_H
#define PRESENT_X25519_H

#include "present_rng.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The peer's public key has small order, so the shared secret would be zero. */
#define PRESENT_ERR_PUBLIC_KEY (-13)

#define PRESENT_X25519_BYTES 32

int present_x25519_public_key(uint8_t public_key[32], const uint8_t secret[32]);

/* `shared` is not a key yet: pass it to present_hkdf_sha512, with both public keys as `info`. After
 * any error it is as it was. */
int present_x25519(uint8_t shared[32], const uint8_t secret[32], const uint8_t peer[32]);

/* The same result, from projective coordinates that 32 bytes of the generator make random, so that
 * the ladder's values differ in each call. The scalar is not blinded, and no check measures what
 * this does against power analysis. */
int present_x25519_randomized(uint8_t shared[32], const present_rng *rng, const uint8_t secret[32],
                              const uint8_t peer[32]);

#ifdef __cplusplus
}
#endif
#endif
