/* PRESENT with its state and round keys split into three random shares, against second-order power
 * analysis. Outputs and argument rules are those of present.h.
 *
 * docs/masking.md says what was checked, in simulation only. The portable C backend makes no claim
 * about leakage.
 */
#ifndef PRESENT_MASKED_H
#define PRESENT_MASKED_H

#include "present_rng.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Random bytes for each batch: PRESENT_STATE_BLOCKS blocks, or what is left of the message. In CBC
 * encryption and in the block functions, each block is a batch. docs/masking.md counts the batches
 * of CMAC and EAX. */
#define PRESENT_MASKED_BATCH_RANDOM_BYTES (95 * PRESENT_STATE_BLOCKS * PRESENT_BLOCK_BYTES)
/* Random bytes for setting a key, which are enough for refreshing one too. */
#define PRESENT_MASKED_KEY_RANDOM_BYTES (32 + 157 * PRESENT_STATE_BLOCKS * PRESENT_BLOCK_BYTES)
/* Random bytes for refreshing a key. */
#define PRESENT_MASKED_REFRESH_RANDOM_BYTES (64 * PRESENT_STATE_BLOCKS * PRESENT_BLOCK_BYTES)

/* Three shares of an expanded key, for both directions. Together they are as secret as the key:
 * present_wipe them after use. It is not a storage format, and its members are private. */
typedef struct {
    size_t shares[3][32 * PRESENT_STATE_BLOCKS * PRESENT_BLOCK_BYTES / sizeof(size_t)];
    size_t marker;
} present_masked_key;

/* Splits the key, and runs the key schedule on the shares. `key` does not overlap `k`. After any
 * failure, later calls refuse `k`, whatever it held before. If the generator failed, it is wiped.
 */
int present80_masked_set_key(present_masked_key *k, const present_rng *rng, const uint8_t key[10]);
int present128_masked_set_key(present_masked_key *k, const present_rng *rng, const uint8_t key[16]);

/* Likewise for the key share0 ^ share1 ^ share2, which is never formed. Two of the shares should be
 * uniformly random. */
int present80_masked_set_key_shares(present_masked_key *k, const present_rng *rng,
                                    const uint8_t share0[10], const uint8_t share1[10],
                                    const uint8_t share2[10]);
int present128_masked_set_key_shares(present_masked_key *k, const present_rng *rng,
                                     const uint8_t share0[16], const uint8_t share1[16],
                                     const uint8_t share2[16]);

/* Draws new shares of the same key, without joining them. Nothing else may use `k` meanwhile. If
 * the generator fails, `k` still holds the key, refreshed in part. */
int present_masked_refresh_key(present_masked_key *k, const present_rng *rng);

/* One block. `out` and `in` may overlap in any way. A call that fails leaves `out` as it was. */
int present_masked_encrypt_block(const present_masked_key *k, const present_rng *rng,
                                 uint8_t out[8], const uint8_t in[8]);
int present_masked_decrypt_block(const present_masked_key *k, const present_rng *rng,
                                 uint8_t out[8], const uint8_t in[8]);

/* The modes. Unless `done` is null, they set it to the bytes of `out` that are finished: `len` on
 * success, 0 on a refusal, and a multiple of 8 if the generator failed. `done` overlaps no other
 * argument, and is left alone if it does. The rest of `out` is as it
 * was, so data encrypted in place is never lost. To go on, call again for the rest: CBC has left
 * the chaining value in `iv`, and in CTR the caller adds `done` / 8 to the counter. */
int present_masked_ecb_encrypt(const present_masked_key *k, const present_rng *rng, uint8_t *out,
                               const uint8_t *in, size_t len, size_t *done);
int present_masked_ecb_decrypt(const present_masked_key *k, const present_rng *rng, uint8_t *out,
                               const uint8_t *in, size_t len, size_t *done);
int present_masked_cbc_encrypt(const present_masked_key *k, const present_rng *rng, uint8_t iv[8],
                               uint8_t *out, const uint8_t *in, size_t len, size_t *done);
int present_masked_cbc_decrypt(const present_masked_key *k, const present_rng *rng, uint8_t iv[8],
                               uint8_t *out, const uint8_t *in, size_t len, size_t *done);
int present_masked_ctr_crypt(const present_masked_key *k, const present_rng *rng,
                             const uint8_t iv[8], unsigned counter_bits, uint8_t *out,
                             const uint8_t *in, size_t len, size_t *done);

/* CMAC and EAX. Every encryption is masked, but not what passes between them: chaining values,
 * subkeys, and EAX's counter and keystream. If the generator fails, no tag is written or accepted.
 */
int present_masked_cmac(const present_masked_key *k, const present_rng *rng, uint8_t tag[8],
                        const uint8_t *msg, size_t len);
int present_masked_cmac_verify(const present_masked_key *k, const present_rng *rng,
                               const uint8_t *tag, size_t tag_len, const uint8_t *msg, size_t len);

/* `done` is as in the modes above, but the generator may also fail when all `len` bytes are done.
 * Decryption writes nothing before it has checked the tag. After a failure, call again from the
 * start. In place, first get the input back: encrypt its first `done` bytes once more with that
 * nonce, and wipe the tag that this gives. */
int present_masked_eax_encrypt(const present_masked_key *k, const present_rng *rng,
                               const uint8_t *nonce, size_t nonce_len, const uint8_t *ad,
                               size_t ad_len, uint8_t *out, const uint8_t *in, size_t len,
                               uint8_t *tag, size_t tag_len, size_t *done);
int present_masked_eax_decrypt(const present_masked_key *k, const present_rng *rng,
                               const uint8_t *nonce, size_t nonce_len, const uint8_t *ad,
                               size_t ad_len, uint8_t *out, const uint8_t *in, size_t len,
                               const uint8_t *tag, size_t tag_len, size_t *done);

#ifdef __cplusplus
}
#endif
#endif
