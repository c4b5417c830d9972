/* Digests of bytes in memory. */
#ifndef HILI_FORMAT_DIGEST_H
#define HILI_FORMAT_DIGEST_H

#include <hil/base.h>

enum { HILI_MD5_SIZE = 16, HILI_SHA256_SIZE = 32 };

void hili_format_md5(const void *data, size_t size, uint8_t digest[HILI_MD5_SIZE]);
void hili_format_sha256(const void *data, size_t size, uint8_t digest[HILI_SHA256_SIZE]);

#endif
