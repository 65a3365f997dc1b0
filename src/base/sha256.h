/* SHA-256 (FIPS 180-4), to compare a file with its published checksum. Linking OpenSSL for this
 * alone would tie the build to one TLS library. */
#ifndef HPCHELP_BASE_SHA256_H
#define HPCHELP_BASE_SHA256_H

#include "base/arena.h"

enum { SHA256_DIGITS = 64 };

/* The digest in lower-case hexadecimal, as sha256sum prints it. */
const char *sha256_hex(struct arena *arena, const void *bytes, size_t length);

#endif
