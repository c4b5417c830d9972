/* OpenSSL's direct calls: they cannot fail, and skip the milliseconds that EVP spends loading its
 * configuration and providers in every process. */
#define OPENSSL_API_COMPAT 10101

#include "format/digest.h"

#include <openssl/md5.h>
#include <openssl/sha.h>
#include <stdlib.h>
#include <string.h>

void hili_format_md5(const void *data, size_t size, uint8_t digest[HILI_MD5_SIZE])
{
    MD5(data, size, digest);
}

void hili_format_sha256(const void *data, size_t size, uint8_t digest[HILI_SHA256_SIZE])
{
    SHA256_CTX context;
    SHA256_Init(&context);
    SHA256_Update(&context, data, size);
    SHA256_Final(digest, &context);
}

hili_sha256 *hili_sha256_new(void)
{
    hili_sha256 *hash = malloc(sizeof *hash);
    if (hash)
        SHA256_Init(hash);
    return hash;
}

void hili_sha256_add(hili_sha256 *hash, const void *data, size_t size)
{
    SHA256_Update(hash, data, size);
}

void hili_sha256_finish(hili_sha256 *hash, uint8_t digest[HILI_SHA256_SIZE])
{
    memset(digest, 0, HILI_SHA256_SIZE);
    if (hash)
        SHA256_Final(digest, hash);
    free(hash);
}
