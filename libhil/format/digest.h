/* Digests of bytes in memory. */
#ifndef HILI_FORMAT_DIGEST_H
#define HILI_FORMAT_DIGEST_H

#include <hil/base.h>

enum { HILI_MD5_SIZE = 16, HILI_SHA256_SIZE = 32 };

void hili_format_md5(const void *data, size_t size, uint8_t digest[HILI_MD5_SIZE]);
void hili_format_sha256(const void *data, size_t size, uint8_t digest[HILI_SHA256_SIZE]);

/* SHA-256 in pieces. _new() may give NULL, which _finish() takes too. _finish() frees it. */
typedef struct SHA256state_st hili_sha256;
hili_sha256 *hili_sha256_new(void);
void hili_sha256_add(hili_sha256 *hash, const void *data, size_t size);
void hili_sha256_finish(hili_sha256 *hash, uint8_t digest[HILI_SHA256_SIZE]);

#endif
