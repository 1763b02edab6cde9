#include "hosts/studio/access.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/random.h>

static bool draw_secret(char secret[STUDIO_TOKEN_SIZE], Error *error) {
    uint8_t bytes[STUDIO_TOKEN_BYTES];
    if (getrandom(bytes, sizeof bytes, 0) != sizeof bytes)
        return FAIL(error, "cannot draw a random token");
    for (size_t i = 0; i < sizeof bytes; i++)
        snprintf(secret + 2 * i, 3, "%02x", bytes[i]);
    return true;
}

bool studio_access_begin(StudioAccess *access, Error *error) {
    return draw_secret(access->token, error) && draw_secret(access->ticket, error);
}

static bool names_host(const char *header, const char *host) {
    size_t length = strlen(host);
    if (strncasecmp(header, host, length) != 0)
        return false;
    const char *port = header + length;
    return !*port || (*port == ':' && !port[1 + strspn(port + 1, "0123456789")]);
}

// Any port will do, since ssh may forward another.
bool studio_access_is_local(const char *host, const char *origin) {
    static const char scheme[] = "http://";
    if (!host || !(names_host(host, "127.0.0.1") || names_host(host, "localhost")))
        return false;
    return !origin || (strncmp(origin, scheme, strlen(scheme)) == 0 && strcasecmp(origin + strlen(scheme), host) == 0);
}

// It takes as long wherever the two differ.
static const char *after_secret(const char *secret, const char *path) {
    size_t length = strlen(secret);
    if (*path++ != '/' || strlen(path) < length)
        return NULL;
    unsigned difference = 0;
    for (size_t i = 0; i < length; i++)
        difference |= (unsigned)(path[i] ^ secret[i]);
    return difference == 0 && (!path[length] || path[length] == '/') ? path + length : NULL;
}

const char *studio_access_after_token(const StudioAccess *access, const char *path) {
    return after_secret(access->token, path);
}

bool studio_access_take_ticket(StudioAccess *access, const char *path) {
    return after_secret(access->ticket, path) && !atomic_exchange(&access->ticket_is_used, true);
}
